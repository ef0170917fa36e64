// Uploads, one at a time. They go on while the operator looks at other views.

import { signal } from "@preact/signals";

import { call, urlOf } from "./call";
import { Refusal, send } from "./client";
import { readLibrary } from "./library";
import { authorization } from "./session";

export interface Upload {
  file: File;
  path: string;
  state: "waiting" | "sending" | "exists" | "failed";
  /** From 0 to 1. */
  sent: number;
  error?: string;
  canceled: AbortController;
}

export const uploads = signal<Upload[]>([]);
let queue = Promise.resolve();

function update(upload: Upload, change: Partial<Upload>): void {
  Object.assign(upload, change);
  uploads.value = [...uploads.value];
}

/** `fetch` reports no progress. */
function transmit(upload: Upload): Promise<void> {
  return new Promise((resolve, reject) => {
    const xhr = new XMLHttpRequest();
    xhr.open("PUT", urlOf(call("put", "/v1/media/{path}", { path: upload.path }).path));
    for (const [name, value] of Object.entries(authorization())) xhr.setRequestHeader(name, value);
    xhr.upload.onprogress = ({ loaded, total }) => update(upload, { sent: total ? loaded / total : 0 });
    xhr.onload = () => (xhr.status < 300 ? resolve() : reject(Refusal.read(xhr.status, xhr.responseText)));
    xhr.onerror = xhr.onabort = () => reject(new Refusal(0, "The connection broke before the server had all of it."));
    upload.canceled.signal.onabort = () => xhr.abort();
    xhr.send(upload.file);
  });
}

async function run(upload: Upload, replace: boolean): Promise<void> {
  const found = !replace && (await send(call("get", "/v1/media/{path}", { path: upload.path })).catch(() => null));
  if (upload.canceled.signal.aborted) return;
  if (found) return update(upload, { state: "exists" });
  update(upload, { state: "sending" });
  await transmit(upload);
  dismiss(upload);
  void readLibrary();
}

export function start(upload: Upload, replace: boolean): void {
  update(upload, { state: "waiting", sent: 0, error: undefined });
  queue = queue
    .then(() => run(upload, replace))
    .catch((error) => update(upload, { state: "failed", error: Refusal.from(error).message }));
}

export function uploadAll(files: Iterable<File>, folder: string): void {
  for (const file of files) {
    const path = [...folder.split("/").filter(Boolean), file.name].join("/");
    const upload: Upload = { file, path, state: "waiting", sent: 0, canceled: new AbortController() };
    uploads.value = [...uploads.value, upload];
    start(upload, false);
  }
}

export function dismiss(upload: Upload): void {
  upload.canceled.abort();
  uploads.value = uploads.value.filter((other) => other !== upload);
}

addEventListener("beforeunload", (event) => {
  if (uploads.value.some(({ state }) => state === "sending")) event.preventDefault();
});
