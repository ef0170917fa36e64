// Where the operator is. It is kept in the address, so that a view can be bookmarked.

import { signal } from "@preact/signals";

function parts(): string[] {
  return location.hash.split("/").slice(1).filter(Boolean);
}

export const route = signal(parts());
addEventListener("hashchange", () => (route.value = parts()));

/** A channel's name needs no escaping. */
export function channelLink(name: string, view = "live"): string {
  return `#/channels/${name}/${view}`;
}
