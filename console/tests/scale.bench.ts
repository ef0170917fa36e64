// How the console holds up on a large server: `make console-bench`. It prints figures, and judges none.

import { copyFileSync, mkdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";

import type { Page } from "@playwright/test";

import { colorShown, expect, field, spread, test } from "./fixtures";
import { FORMAT, ONE, file } from "./server";

const [CHANNELS, FILES, EVENTS] = [16, 10_000, 5_000];
const pathOf = (index: number) => `show-${Math.floor(index / 100)}/episode-${index}.mp4`;

/** The times between the page's frames, for 10 s, while any long list scrolls. */
function frameTimes(page: Page) {
  return page.evaluate(async () => {
    const times = [await new Promise(requestAnimationFrame)];
    while (times.at(-1)! - times[0] < 10_000) {
      document.querySelector(".rows")?.scrollBy(0, 20);
      times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, index) => time - times[index]);
  });
}

test("a large server", async ({ page, server }) => {
  test.setTimeout(900_000);
  const clip = server.clip("clip.mp4", "red", 20);
  for (let index = 0; index < FILES; index++) {
    mkdirSync(join(server.folder, "media", pathOf(index), ".."), { recursive: true });
    copyFileSync(clip, join(server.folder, "media", pathOf(index)));
  }
  // It learns its library at the start.
  await server.stop();
  await server.start();
  for (let index = 1; index < CHANNELS; index++) {
    await server.put(`/v1/channels/${index}`, {
      format: FORMAT,
      layers: { 10: { source: file(pathOf(index), { loop: true }) } },
    });
  }
  await server.channel({
    schedule: { events: Array.from({ length: EVENTS }, (_, index) => ({ source: file(pathOf(index)) })) },
  });
  await expect.poll(async () => (await server.get(`/v1/media?search=${pathOf(FILES - 1)}`)).length).toBe(1);
  await page.waitForTimeout(60_000);

  const lateFrames = async () =>
    (await server.get("/v1/channels")).reduce(
      (sum: number, it: { status: { late_frames: number } }) => sum + it.status.late_frames,
      0,
    );
  const lateBefore = await lateFrames();
  console.log(`${cpus().length} cores of ${cpus()[0].model}, for both the server and the browser`);
  await page.setViewportSize({ width: 1920, height: 1080 });
  const views = {
    "": "16 channels",
    media: "10,000 files",
    "channels/one/rundown": "5,000 events",
    "channels/one/live": "On air",
  };
  for (const [view, sign] of Object.entries(views)) {
    const began = performance.now();
    await page.goto(`${server.url}/#/${view}`);
    await page.getByText(sign, { exact: true }).waitFor();
    console.log(
      `/#/${view}: shown in ${Math.round(performance.now() - began)} ms; frames ${spread(await frameTimes(page))}`,
    );
  }

  const delays = [];
  for (let round = 0; round < 20; round++) {
    const [[name, color], began] = [round % 2 ? ["blue", "#0000ff"] : ["green", "#00ff00"], performance.now()];
    await server.put(`${ONE}/layers/20`, { source: { type: "color", color } });
    while ((await colorShown(page, "What is on air")) !== name);
    delays.push(performance.now() - began);
  }
  console.log(`from a request to its picture in the page: ${spread(delays)}`);
  await expect(field(page, "Layers")).toContainText("Color");
  console.log(`late frames meanwhile, on all channels: ${(await lateFrames()) - lateBefore}`);
});
