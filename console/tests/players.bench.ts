// How soon other people's players show a take, and whether they stall at a restart. It prints figures, and judges none.

import { cpus } from "node:os";

import { spread, test } from "./fixtures";
import { WEB, moreSegments, openPlayers } from "./players";
import { ONE } from "./server";
import { startViewers } from "./viewers";

const TAKES = Number(process.env.TAKES ?? 20);
const RESTARTS = Number(process.env.RESTARTS ?? 5);
const FORMAT = process.env.FORMAT ?? "720p25";

/** Runs in the page, so that one clock times both ends. */
async function take({ layer, isWhite }: { layer: string; isWhite: boolean }) {
  const video = document.querySelector("video")!;
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
  const began = performance.now();
  await fetch(`${layer}/take`, { method: "POST" });
  for (;;) {
    const frame = await new Promise<VideoFrameCallbackMetadata>((shown) =>
      video.requestVideoFrameCallback((_, frame) => shown(frame)),
    );
    canvas.drawImage(video, 0, 0, 1, 1, 0, 0, 1, 1);
    if (canvas.getImageData(0, 0, 1, 1).data[0] > 127 === isWhite) return frame.expectedDisplayTime - began;
  }
}

test("from a take to its picture in hls.js", async ({ page, server }) => {
  const [layer, source] = [`${ONE}/layers/10`, (color: string) => ({ source: { type: "color", color } })];
  const outputs = { web: { type: "hls", low_latency: true, window: 100 } };
  await server.channel({ format: FORMAT, layers: { 10: source("#000000") }, outputs });
  await openPlayers(page, server, ["hls"]);
  await moreSegments(server, 2);
  const stalls = await page.evaluateHandle(async (url) => {
    const [hls, video, stalls] = [new Hls(), document.querySelector("video")!, { count: 0 }];
    hls.attachMedia(video);
    hls.loadSource(url);
    await video.play();
    video.onwaiting = () => stalls.count++;
    return stalls;
  }, `${WEB}/index.m3u8`);

  const delays = [];
  for (let round = 0; round < TAKES; round++) {
    const isWhite = round % 2 === 0;
    await server.put(`${layer}/next`, source(isWhite ? "#ffffff" : "#000000"));
    delays.push(await page.evaluate(take, { layer, isWhite }));
  }
  const [{ count }, { status }] = [await stalls.jsonValue(), await server.get(ONE)];
  console.log(`${cpus().length} cores of ${cpus()[0].model}, for both the server and the browser`);
  console.log(`${TAKES} takes in ${FORMAT}: ${spread(delays)}; ${count} stalls, ${status.late_frames} late frames`);
});

test("stalls of hls.js and Shaka Player at a restart", async ({ page, server }) => {
  const outputs = { web: { type: "hls", segments: "fmp4", window: 100 } };
  await server.channel({ format: FORMAT, layers: { 10: { source: { type: "bars" } } }, outputs });
  const stalls: number[][] = [];
  for (let round = 0; round < RESTARTS; round++) {
    await startViewers(page, server);
    await server.stop();
    await server.start();
    await moreSegments(server, 6);
    stalls.push(await page.evaluate(() => window.viewers.map(({ stalls }) => stalls.length)));
  }
  const of = (player: number) => stalls.map((both) => both[player]).join(", ");
  console.log(`Stalls at each of ${RESTARTS} restarts in ${FORMAT}: hls.js ${of(0)}; Shaka Player ${of(1)}`);
});
