// Other people's players, on a bare page of the server's origin.

import { resolve } from "node:path";

import type { Page } from "@playwright/test";
import type HlsJs from "hls.js";

import { expect } from "./fixtures";
import { ONE, type Server } from "./server";

declare global {
  const Hls: typeof HlsJs;
}

export const WEB = `${ONE}/outputs/web`;
const SCRIPTS = { hls: "hls.js/dist/hls.min.js", shaka: "shaka-player/dist/shaka-player.dash-es2021.js" };

/** Each gets a video element, whose id is its name. */
export async function openPlayers(page: Page, server: Server, names: (keyof typeof SCRIPTS)[]) {
  const body = names.map((name) => `<video id="${name}" width="64"></video>`).join("");
  await page.route("**/players", (route) => route.fulfill({ contentType: "text/html", body }), { times: 1 });
  await page.goto(`${server.url}/players`);
  for (const name of names)
    await page.addScriptTag({ path: resolve(import.meta.dirname, "../../node_modules", SCRIPTS[name]) });
}

/** Waits until the first rendition lists this many more segments than it does now. */
export async function moreSegments(server: Server, more: number) {
  const listed = async () => {
    const playlist = await (await fetch(`${server.url}${WEB}/0.m3u8`, { headers: { Connection: "close" } })).text();
    return playlist.split("#EXTINF").length - 1;
  };
  const wanted = (await listed()) + more;
  await expect.poll(listed, { intervals: [250], timeout: 90_000 }).toBeGreaterThanOrEqual(wanted);
}
