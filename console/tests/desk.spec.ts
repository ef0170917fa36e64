// The Live view under an operator's hands.

import { readFileSync } from "node:fs";

import type { Locator } from "@playwright/test";

import { button, expect, field, layerRow, monitorHasOffered, test } from "./fixtures";
import { FORMAT, ONE, file } from "./server";

const BARS = { type: "bars" };
const STEREO = { tracks: [{ channels: [0, 1] }] };

/** As from the desktop. Gives whether the page kept the browser from opening the file. */
function drop(target: Locator, name: string, path: string) {
  return target.evaluate(
    (element, { name, bytes }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      return !element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    { name, bytes: [...readFileSync(path)] },
  );
}

test("a file from the desktop is uploaded and cued, and replaces neither a file nor a newer cue unasked", async ({
  page,
  server,
}) => {
  const [short, long] = [server.clip("short.mp4", "red", 1), server.clip("long.mp4", "blue", 2)];
  await server.channel({ layers: { 10: { source: BARS } } });
  const cue = (layer: number) => expect.poll(async () => (await server.get(ONE)).layers[layer]?.next?.source);
  await page.goto(`${server.url}/#/channels/one/live`);

  expect(await drop(field(page, "Master sound"), "stray.mp4", short)).toBe(true);
  await drop(layerRow(page, 10), "a.mp4", short);
  await cue(10).toMatchObject(file("a.mp4"));
  await drop(field(page, "Layers"), "b.mp4", short);
  await cue(20).toMatchObject(file("b.mp4"));

  await server.fetch("DELETE", `${ONE}/layers/10/next`);
  await drop(field(page, "Preview").locator(".picture"), "a.mp4", long);
  await expect(button(page, "Replace")).toBeVisible();
  expect((await server.get("/v1/media/a.mp4")).duration_s).toBeCloseTo(1, 0);
  await server.put(`${ONE}/layers/20/next`, { source: BARS });
  await expect(layerRow(page, 20)).toContainText("Next: Bars");
  await button(page, "Replace").click();
  await expect(page.getByRole("contentinfo")).toContainText("a.mp4 is in the library. It was not cued");
  await cue(20).toEqual(BARS);
  expect((await server.get("/v1/media")).map(({ path }: { path: string }) => path)).toEqual(["a.mp4", "b.mp4"]);
});

test("a double click acts once, arrows move the selected layer, and a refused value goes back", async ({
  page,
  server,
}) => {
  const inset = { source: BARS, rect: { x: 0.5, y: 0.5, width: 0.2, height: 0.2 } };
  await server.channel({ layers: { 10: inset, 20: inset } });
  await server.put(`${ONE}/layers/10/next`, { source: BARS, transition: { type: "mix", frames: 10 } });
  const layer = (number: number) => server.get(`${ONE}/layers/${number}`);
  await page.goto(`${server.url}/#/channels/one/live`);

  await field(page, "Frames").fill("-5");
  await field(page, "Frames").press("Enter");
  await expect(page.getByRole("contentinfo").getByRole("alert")).toContainText("frames");
  await expect(field(page, "Frames")).toHaveValue("10");

  await monitorHasOffered(page);
  // The second click comes only once the first has had all its effect.
  const changes: string[] = [];
  page.on("request", (request) => request.method() === "GET" || changes.push(request.method()));
  const secondClick = async () => {
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
  };
  const mute = button(layerRow(page, 20), "Mute");
  await mute.click();
  await expect(mute).toHaveAttribute("aria-pressed", "true");
  await secondClick();
  await button(page, "Edit cue…").focus();
  await page.keyboard.down("Enter");
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await button(page.getByRole("dialog"), "Cue").dblclick();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(changes).toEqual(["PATCH", "PUT"]);

  await button(page, "Arrange").click();
  await button(page, "Place layer 10").click();
  await field(page, "Master volume").focus();
  await page.keyboard.press("k");
  await page.keyboard.press("Shift+ArrowRight");
  await expect.poll(async () => (await layer(20)).rect.x).toBeCloseTo(0.51);
  await mute.click();
  await page.keyboard.press("Shift+ArrowDown");
  await expect.poll(async () => (await layer(20)).rect.y).toBeCloseTo(0.51);
  expect((await layer(10)).rect).toEqual(inset.rect);
});

test("at 1024 pixels, what waits, what stands in and what has failed can all be read", async ({ page, server }) => {
  const listener = async () => `srt://127.0.0.1:${await server.freePort()}?mode=listener`;
  const feed = { type: "stream", url: await listener(), fallback: BARS, fallback_after_s: 0 };
  const names = [1, 2].map((part) => ({ type: "text", text: `${"A very long name, ".repeat(6)}part ${part}` }));
  await server.channel({
    audio_channels: 16,
    alarm_after_s: 1,
    layers: { 10: { source: feed }, 20: { source: names[0] }, 30: { source: names[1] } },
    outputs: { "contribution-to-headquarters": { type: "stream", url: await listener(), audio: STEREO } },
  });
  await page.setViewportSize({ width: 1024, height: 768 });
  for (const view of ["", "channels/one/live"]) {
    await page.goto(`${server.url}/#/${view}`);
    const badges = page.locator(view ? ".channel-bar .badge" : ".card .badge");
    await expect(badges).toContainText(["Freeze", "Layer 10 waiting: fallback on air", /headquarters\s*waiting/]);
    const isSeenWhole = (all: Element[]) =>
      all.every((badge) => {
        const { right, top, height } = badge.getBoundingClientRect();
        return (
          badge.scrollWidth <= badge.clientWidth &&
          badge.contains(document.elementFromPoint(right - 3, top + height / 2))
        );
      });
    expect(await badges.evaluateAll(isSeenWhole), view).toBe(true);
    const bars = page.locator(".meter:not(.lying) > div");
    await expect(bars).toHaveCount(16);
    expect((await bars.last().boundingBox())!.width, view).toBeGreaterThanOrEqual(4);
  }
  await expect(layerRow(page, 10).locator(".badge")).toHaveText(["Waiting for a caller", "Fallback on air"]);
  await expect(layerRow(page, 10).locator(".fault, .faulty")).toHaveCount(0);
  await expect(button(page, "Pause")).toBeDisabled();
  await expect(page.getByText(names[0].text).locator(".ends")).toHaveAttribute("data-end", /part 1$/);
});

test("a feed that is lost while it is paused can be resumed, but not paused again", async ({ page, server }) => {
  const url = `udp://127.0.0.1:${await server.freePort()}`;
  const feed = { type: "stream", url, fallback: BARS, fallback_after_s: 0 };
  await server.channel({ layers: { 10: { source: feed } } });
  await server.put("/v1/channels/two", { format: FORMAT, outputs: { out: { type: "stream", url } } });
  await page.goto(`${server.url}/#/channels/one/live`);
  await button(page, "Pause").click();
  await expect(layerRow(page, 10)).toContainText("Paused");
  await server.fetch("DELETE", "/v1/channels/two");
  await expect.poll(async () => (await server.get(`${ONE}/layers/10`)).status.feed.showing_fallback).toBe(true);
  await button(page, "Resume").click();
  await expect(layerRow(page, 10)).toContainText("Fallback on air");
  await expect(button(page, "Pause")).toBeDisabled();
});

test("a sound is heard as its picture is shown", async ({ page, server }) => {
  // All three clocks are the test's: the channel's, the page's timers, and the sound card's, which stands still.
  await server.channel({ clock: "manual" });
  const step = (frames: number) => server.fetch("POST", `${ONE}/step`, { frames });
  await page.clock.install();
  await page.goto(`${server.url}/#/channels/one/live`);
  const noted = await page.evaluateHandle(() => {
    const noted: Record<string, number> = { frames: 0 };
    Object.defineProperty(BaseAudioContext.prototype, "currentTime", { value: 0 });
    Object.defineProperty(AudioContext.prototype, "outputLatency", { value: 0.05 });
    AudioBufferSourceNode.prototype.start = function (when = 0) {
      const first = this.buffer!.getChannelData(0).findIndex((sample) => Math.abs(sample) > 0.01);
      if (first >= 0) noted.heardAfter ??= (when + first / 48000 + 0.05) * 1000;
      noted.frames += this.buffer!.length / 1920;
    };
    const probe = new OffscreenCanvas(1, 1).getContext("2d")!;
    const isLit = (picture: CanvasImageSource) => {
      probe.drawImage(picture, 0, 0, 1, 1);
      return probe
        .getImageData(0, 0, 1, 1)
        .data.slice(0, 3)
        .some((level) => level > 50);
    };
    const came = new WeakMap();
    const [decode, { drawImage }] = [createImageBitmap, CanvasRenderingContext2D.prototype];
    window.createImageBitmap = async (blob: ImageBitmapSource) => {
      const picture = await decode(blob);
      // On a busy machine it could overtake its sound.
      if (isLit(picture)) while (!noted.heardAfter) await fetch("readyz");
      came.set(picture, performance.now());
      return picture;
    };
    CanvasRenderingContext2D.prototype.drawImage = function (picture: CanvasImageSource) {
      if (this.canvas.ariaLabel === "What is on air" && isLit(picture))
        noted.shownAfter ??= performance.now() - came.get(picture);
      drawImage.call(this, picture, 0, 0);
    };
    return noted;
  });
  const listening = page.waitForResponse(/sound\.wav/);
  await button(page, "Listen").click();
  await listening;
  await step(4);
  await expect.poll(async () => (await noted.jsonValue()).frames).toBeCloseTo(4);

  // It refuses a time that has passed meanwhile.
  await expect(async () => page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1000)).toPass();
  await server.put(`${ONE}/layers/10`, { source: BARS });
  await step(1);
  const shownAfter = () => page.clock.runFor(20).then(async () => (await noted.jsonValue()).shownAfter);
  await expect.poll(shownAfter, { intervals: [20] }).toBeDefined();
  const times = await noted.jsonValue();
  // Within a frame.
  expect(Math.abs(times.shownAfter - times.heardAfter), JSON.stringify(times)).toBeLessThan(40);
});
