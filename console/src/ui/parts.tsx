// Small things that every view uses.

import type { ComponentChildren, JSX } from "preact";

/** Red means on air and nothing else, as on a tally light. */
export type Tone = "air" | "cued" | "good" | "warning" | "fault" | "plain";

export function Badge({
  tone,
  title,
  children,
}: {
  tone: Tone;
  title?: string | null;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <span class={`badge ${tone}`} title={title ?? undefined}>
      {children}
    </span>
  );
}

/** Text on one line, with all of it in a tooltip. */
export function Clipped({ children, ...props }: { children: string; class?: string }): JSX.Element {
  return (
    <span class={`clipped ${props.class ?? ""}`} title={children}>
      {children}
    </span>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children}
    </div>
  );
}

interface ComplaintProps {
  children: string | null | undefined;
  id?: string;
  /** Scrolls to it as it appears. */
  isRevealed?: boolean;
}

const reveal = (element: Element | null): void =>
  void requestAnimationFrame(() => element?.scrollIntoView({ block: "nearest" }));

export function Complaint({ children, id, isRevealed }: ComplaintProps): JSX.Element | null {
  return children ? (
    <p class="complaint" role="alert" id={id} ref={isRevealed ? reveal : undefined}>
      {children}
    </p>
  ) : null;
}

interface ToggleProps {
  isOn: boolean;
  set: (isOn: boolean) => void;
  shortcut?: string;
  class?: string;
  children: ComponentChildren;
}

/** For what changes only this browser's view. */
export function Toggle({ isOn, set, shortcut, children, ...props }: ToggleProps): JSX.Element {
  return (
    <button
      type="button"
      class={props.class}
      aria-pressed={isOn}
      aria-keyshortcuts={shortcut}
      title={shortcut && `[${shortcut}]`}
      onClick={() => set(!isOn)}
    >
      {children}
    </button>
  );
}

interface NavLinkProps {
  href: string;
  isCurrent: boolean;
  shortcut?: string;
  children: string;
}

export function NavLink({ href, isCurrent, shortcut, children }: NavLinkProps): JSX.Element {
  return (
    <a class="tab" href={href} aria-current={isCurrent ? "page" : undefined} aria-keyshortcuts={shortcut}>
      {children}
    </a>
  );
}
