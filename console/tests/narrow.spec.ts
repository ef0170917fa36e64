import type { Locator } from "@playwright/test";

import { expect, field, test } from "./fixtures";
import { FORMAT, file } from "./server";

const NAME = "regional-news-north-rhine-westphalia-hd-1";

/** The texts that do not fit. */
const cutOff = (all: Locator) =>
  all.evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent));

test("at 1024 pixels, long names leave badges and 16 bars readable", async ({ page, server }) => {
  server.clip("media/news.mp4", "red", 20);
  const [url, fallback] = [`srt://127.0.0.1:${await server.freePort()}?mode=listener`, { type: "bars" }];
  const news = { title: NAME.repeat(2), source: file("news.mp4"), breaks: [{ at_s: 5, duration_s: 60 }] };
  await server.put(`/v1/channels/${NAME}`, {
    format: FORMAT,
    audio_channels: 16,
    layers: { 20: { source: { type: "stream", url, fallback, fallback_after_s: 0 } } },
    schedule: { events: [{ ...news, repeat: { time: "06:00", from: "2099-01-01" } }] },
  });
  await page.setViewportSize({ width: 1024, height: 768 });
  await page.goto(`${server.url}/#/channels/${NAME}/rundown`);
  await expect(page.locator(".channel-bar")).toContainText("Layer 20 waiting: fallback on air");
  expect(await cutOff(page.locator(".channel-bar .badge"))).toEqual([]);
  const marks = field(page, "Events").locator(".badge.plain .clipped");
  await expect(marks).toHaveText(["1 break", "Repeats"]);
  expect(await cutOff(marks)).toEqual([]);

  await page.getByRole("link", { name: "Sound" }).click();
  const bars = field(page, "Strip of bus main").locator(".meter > div");
  await expect(bars).toHaveCount(16);
  expect((await bars.last().boundingBox())!.width).toBeGreaterThanOrEqual(4);
});
