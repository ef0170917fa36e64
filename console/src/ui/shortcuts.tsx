// A key presses the control that names it in `aria-keyshortcuts`, so it obeys the same roles and confirmations.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { Dialog } from "./dialog";

const TAKES_TEXT = "textarea, input:not([type=range], [type=checkbox])";

function controls(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>("[aria-keyshortcuts]")];
}

function onKey(event: KeyboardEvent): void {
  const target = event.target as Element;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches(TAKES_TEXT) || document.querySelector("dialog[open]")) return;
  // These keep the focus after a click and act on air, so a stray key must not choose by letter or slam a fader.
  if (target.matches("select, [type=range]") && /^(\S|Home|End)$/.test(event.key)) event.preventDefault();
  if (event.repeat) return;
  const control = controls().find(
    (it) => it.getAttribute("aria-keyshortcuts")?.toLowerCase() === event.key.toLowerCase(),
  );
  if (!control) return;
  event.preventDefault();
  control.click();
}

export function Shortcuts(): JSX.Element {
  const [listed, setListed] = useState<HTMLElement[] | null>(null);
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return (
    <>
      <button type="button" class="quiet" aria-keyshortcuts="?" onClick={() => setListed(controls())}>
        Keys
      </button>
      {listed && (
        <Dialog title="Keys in this view" onClose={() => setListed(null)}>
          <dl class="keys">
            {listed.map((control) => (
              <div>
                <dt>
                  <kbd>{control.getAttribute("aria-keyshortcuts")}</kbd>
                </dt>
                <dd>{control.getAttribute("aria-label") ?? control.textContent}</dd>
              </div>
            ))}
          </dl>
          <footer>
            <span class="dim grow">Right-click a button to copy its request as curl.</span>
            <button type="button" onClick={() => setListed(null)}>
              Close
            </button>
          </footer>
        </Dialog>
      )}
    </>
  );
}
