import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";

import { mayOperate } from "../api/session";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, children }: Props): JSX.Element {
  const [element, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const dialog = element.current!;
    dialog.showModal();
    // Closing gives the focus back to what had it.
    return () => dialog.close();
  }, []);
  return (
    <dialog ref={element} aria-labelledby={id} onClose={onClose}>
      <h2 id={id}>{title}</h2>
      {children}
    </dialog>
  );
}

interface OpenerProps {
  dialog: (close: () => void) => JSX.Element;
  children: ComponentChildren;
  class?: string;
  label?: string;
  shortcut?: string;
}

/** An operator's button that opens a dialog. */
export function Opener({ dialog, children, label, shortcut, ...props }: OpenerProps): JSX.Element | null {
  const [isOpen, setOpen] = useState(false);
  if (!mayOperate.value) return null;
  return (
    <>
      <button
        type="button"
        class={props.class}
        aria-label={label}
        aria-keyshortcuts={shortcut}
        title={shortcut && `[${shortcut}]`}
        onClick={() => setOpen(true)}
      >
        {children}
      </button>
      {isOpen && dialog(() => setOpen(false))}
    </>
  );
}
