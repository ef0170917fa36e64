// Fetches pictures a few at a time, so that a take never waits behind them for one of the browser's connections.

import { request } from "./client";

let free = 2;
const waiting: (() => void)[] = [];

export async function fetchPicture(path: string, signal: AbortSignal): Promise<ImageBitmap> {
  const response = await request({ method: "GET", path }, { signal, priority: "low" });
  return createImageBitmap(await response.blob());
}

export async function fetchPictureInTurn(path: string, signal: AbortSignal): Promise<ImageBitmap> {
  if (free > 0) free--;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  try {
    return await fetchPicture(path, signal);
  } finally {
    const next = waiting.shift();
    if (next) next();
    else free++;
  }
}
