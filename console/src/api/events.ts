import { call } from "./call";
import { request } from "./client";
import type { Schemas } from "./types";

/** Until the stream ends. `EventSource` would do, but it cannot send a token. */
export async function readEvents(signal: AbortSignal, onEvent: (event: Schemas["Event"]) => void): Promise<void> {
  const response = await request(call("get", "/v1/events", { query: { meters: true } }), { signal });
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) if (line.startsWith("data:")) onEvent(JSON.parse(line.slice(5)) as Schemas["Event"]);
  }
}
