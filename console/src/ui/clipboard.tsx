import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { type Call, urlOf } from "../api/call";
import { Refusal } from "../api/client";
import { asCurl } from "../api/curl";
import { token } from "../api/session";
import { tell } from "./hooks";

async function copy(text: string): Promise<void> {
  if (window.isSecureContext) return navigator.clipboard.writeText(text);
  // A page that came by plain HTTP from another machine has only the old way.
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!isCopied) throw new Error("not copied");
}

interface CopyProps {
  text: () => string | Promise<string>;
  children: string;
  onCopied?: () => void;
}

export function CopyButton({ text, children, onCopied }: CopyProps): JSX.Element {
  const [isCopied, setCopied] = useState(false);
  async function onClick(): Promise<void> {
    try {
      await copy(await text());
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
      onCopied?.();
    } catch (error) {
      tell(error instanceof Refusal ? error : new Refusal(0, "The browser did not allow copying."));
    }
  }
  return (
    <button type="button" class="quiet copy" onClick={() => void onClick()}>
      {isCopied ? "Copied" : children}
    </button>
  );
}

export function CopyCurl({ call, onCopied }: { call: () => Call; onCopied?: () => void }): JSX.Element {
  return (
    <CopyButton text={() => asCurl(call(), urlOf(call().path), token.value !== null)} onCopied={onCopied}>
      Copy as curl
    </CopyButton>
  );
}
