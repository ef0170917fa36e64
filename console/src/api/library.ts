// The media library, whole, so that searching it and looking up a playlist's files cost no request.

import { computed, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";

import { call } from "./call";
import { Refusal, readPages } from "./client";
import type { Media } from "./types";

/** Files come and go with no event, so it is read again after a rest that grows with its size. */
const LEAST_REST_MS = 3000;
const REST_MS_A_FILE = 6;

export const library = signal<{ files: Media[]; isWhole: boolean; error?: string }>({ files: [], isWhole: false });
export const mediaByPath = computed(() => new Map(library.value.files.map((file) => [file.path, file])));

let reading = new AbortController();
let dueAt = 0;

export async function readLibrary(): Promise<void> {
  reading.abort();
  const { signal } = (reading = new AbortController());
  dueAt = Infinity;
  try {
    const files = await readPages(call("get", "/v1/media", { query: { limit: 500 } }), signal, (files) => {
      if (!library.value.isWhole) library.value = { files, isWhole: false };
    });
    library.value = { files, isWhole: true };
  } catch (error) {
    if (signal.aborted) return;
    library.value = { ...library.value, error: Refusal.from(error).message };
  }
  dueAt = performance.now() + Math.max(LEAST_REST_MS, library.value.files.length * REST_MS_A_FILE);
}

/** Keeps it current for as long as the component is shown. */
export function useLibrary(): void {
  useEffect(() => {
    const readIfDue = (): void => void (!document.hidden && performance.now() >= dueAt && readLibrary());
    readIfDue();
    const timer = setInterval(readIfDue, 500);
    return () => clearInterval(timer);
  }, []);
}
