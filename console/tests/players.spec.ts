import { expect, test } from "./fixtures";
import { WEB, moreSegments } from "./players";
import { ONE } from "./server";
import { shown, startViewers } from "./viewers";

const color = (color: string) => ({ type: "color", color });

// Each color lasts for some segments and not for a time, since a busy machine's channel falls behind the clock.
test("hls.js and Shaka Player play through a break, a change of language and a restart", async ({ page, server }) => {
  const audio = { tracks: [{ bus: "main", language: "eng" }, { bus: "french" }] };
  await server.channel({
    // So small that H.264 has level 1b, whose own name Chromium refuses.
    format: { width: 128, height: 72, rate: "10" },
    // Only the French track has the tone.
    layers: { 5: { source: { type: "bars" } } },
    volume_db: -200,
    buses: { french: { language: "fra" } },
    schedule: { filler: color("#ff0000") },
    outputs: { web: { type: "hls", segments: "fmp4", window: 100, audio, subtitles: [{ language: "eng" }] } },
  });
  const bothShow = (colors: string) => expect.poll(() => shown(page), { timeout: 60_000 }).toEqual([colors, colors]);
  const areLoud = () => page.evaluate(() => window.viewers.map(({ isLoud }) => isLoud()));
  await startViewers(page, server);
  await bothShow("red");
  expect(await areLoud()).toEqual([false, false]);

  await server.fetch("POST", `${ONE}/schedule/break`, { items: [{ ...color("#0000ff"), duration_s: 600 }] });
  await page.evaluate(() => window.viewers.forEach(({ chooseLanguage }) => chooseLanguage("fr")));
  await moreSegments(server, 2);
  await server.fetch("POST", `${ONE}/schedule/return`);
  await expect.poll(areLoud).toEqual([true, true]);
  await bothShow("red blue red");
  expect(await (await server.fetch("GET", `${WEB}/index.mpd`)).text()).toContain("urn:scte:scte35");

  await server.stop();
  await server.start();
  await server.put(`${ONE}/layers/20`, { source: color("#00ff00") });
  await moreSegments(server, 2);
  await server.put(`${ONE}/layers/20`, { source: color("#ffffff") });
  await bothShow("red blue red green white");
  await expect.poll(areLoud).toEqual([true, true]);
});
