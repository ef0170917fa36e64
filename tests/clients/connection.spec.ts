// casparcg-connection, which Sofie and SuperConductor are built on, against channels on the manual clock.

import { once } from "node:events";
import { statSync } from "node:fs";
import { join } from "node:path";

import { expect } from "@playwright/test";
import { CasparCG, Commands, type SendResult } from "casparcg-connection";

import { type Studio, test as base } from "./studio";

const [LOW, HIGH] = [10, 20].map((layer) => ({ channel: 1, layer }));

const test = base.extend<{ caspar: CasparCG }>({
  caspar: async ({ studio }, use) => {
    await studio.channels("manual");
    const caspar = new CasparCG({ host: "127.0.0.1", port: studio.port, timeoutTime: 60_000 });
    caspar.on("error", () => {});
    await once(caspar, "connect");
    await use(caspar);
    caspar.disconnect();
  },
});

async function reply<T>(sent: Promise<SendResult<T>>) {
  const { error, request } = await sent;
  if (error) throw error;
  return request;
}

async function ok<T>(sent: Promise<SendResult<T>>) {
  const { responseCode, data } = await reply(sent);
  expect(responseCode).toBeLessThan(300);
  return data;
}

/** The colors a quarter of the way in from each side, after some frames. */
async function sides(studio: Studio, frames = 1, y = 0.5, channel = 1) {
  await studio.step(frames, channel);
  return `${await studio.color(0.25, y, channel)} ${await studio.color(0.75, y, channel)}`;
}

test("clips are loaded, taken, paused, sought and cleared", async ({ studio, caspar }) => {
  const after = async (frames: number) => (await sides(studio, frames)).split(" ")[0];
  await ok(caspar.load({ ...LOW, clip: "three colors", seek: 24 }));
  expect(await after(5)).toBe("red");
  await ok(caspar.play(LOW));
  expect([await after(1), await after(1)]).toEqual(["red", "green"]);
  await ok(caspar.pause(LOW));
  expect(await after(40)).toBe("green");
  await ok(caspar.resume(LOW));
  expect([await after(24), await after(1)]).toEqual(["green", "blue"]);
  expect(await ok(caspar.call({ ...LOW, param: "SEEK", value: 49 }))).toEqual(["49"]);
  expect([await after(1), await after(1)]).toEqual(["green", "blue"]);
  await ok(caspar.play({ ...LOW, clip: "THREE COLORS", inPoint: 48, length: 4, loop: true }));
  expect([await after(2), await after(2), await after(1)]).toEqual(["green", "blue", "green"]);

  await ok(caspar.play({ ...LOW, clip: "three colors.mp4", length: 10 }));
  await ok(caspar.loadbg({ ...LOW, clip: "WHITE", auto: true }));
  expect([await after(10), await after(1)]).toEqual(["red", "white"]);
  await ok(caspar.loadbg({ ...LOW, clip: "#FF00FF" }));
  await ok(caspar.stop(LOW));
  expect(await after(1)).toBe("black");
  await ok(caspar.play(LOW));
  expect(await after(1)).toBe("magenta");
  expect((await reply(caspar.play({ ...LOW, clip: "gone" }))).responseCode).toBe(404);
  expect(await after(1)).toBe("magenta");
  expect((await reply(caspar.play({ ...LOW, clip: "gone", clearOn404: true }))).responseCode).toBe(404);
  expect(await after(1)).toBe("black");
  for (const place of [LOW, { channel: 1 }]) {
    await ok(caspar.play({ ...LOW, clip: "sides" }));
    expect(await sides(studio)).toBe("red blue");
    await ok(caspar.clear(place));
    expect(await sides(studio)).toBe("black black");
  }
});

test("each transition is half way at half its duration", async ({ studio, caspar }) => {
  const halfWay = async (transition: object) => {
    await ok(caspar.play({ ...LOW, clip: "GREEN" }));
    await studio.step(1);
    await ok(caspar.play({ ...LOW, clip: "sides", transition: { duration: 10, ...transition } }));
    return sides(studio, 5);
  };
  await halfWay({ transitionType: "MIX", tween: "EASEINOUTQUAD" });
  expect(await studio.levels(0.25)).toEqual([0.5, 0.5, 0]);
  expect(await halfWay({ transitionType: "WIPE", direction: "RIGHT" })).toBe("red green");
  expect(await halfWay({ transitionType: "WIPE", direction: "LEFT" })).toBe("green blue");
  await halfWay({ transitionType: "PUSH", direction: "RIGHT" });
  expect([await studio.color(0.25), await studio.color(0.75)]).toEqual(["blue", "green"]);
  expect(await halfWay({ transitionType: "SLIDE", direction: "LEFT" })).toBe("green red");
  expect(await halfWay({ transitionType: "CUT", duration: 0 })).toBe("red blue");

  studio.media("left mask.mp4", "color=white:s=64x64:r=25,pad=128", 10);
  expect(await halfWay({ transitionType: "STING", stingProperties: { maskFile: "left mask" } })).toBe("red green");
  expect(await sides(studio, 6)).toBe("red blue");
});

test("routes, swaps and grids", async ({ studio, caspar }) => {
  const both = async () => {
    await studio.step(2);
    return [await sides(studio), await sides(studio, 2, 0.5, 2)];
  };
  await ok(caspar.play({ ...LOW, clip: "sides" }));
  await ok(caspar.loadbg({ ...LOW, clip: "WHITE" }));
  const there = { channel: 2, layer: 5 };
  for (const [more, shown] of [
    [{ route: { channel: 1 } }, "red blue"],
    [{ route: LOW, mode: "BACKGROUND", framesDelay: 2 }, "white white"],
    [{ route: LOW, framesDelay: 2 }, "red blue"],
    [{ route: LOW, mode: "NEXT" }, "white white"],
  ] as const) {
    await ok(caspar.executeCommand({ command: Commands.PlayRoute, params: { ...there, ...more } }));
    expect((await both())[1]).toBe(shown);
  }
  await ok(caspar.executeCommand({ command: Commands.LoadbgRoute, params: { ...there, route: LOW } }));
  await ok(caspar.play(there));
  expect((await both())[1]).toBe("red blue");

  await ok(caspar.play({ ...there, clip: "GREEN" }));
  await ok(caspar.mixerFill({ ...there, x: 0, y: 0, xScale: 0.5, yScale: 1 }));
  await ok(caspar.swap({ ...LOW, channel2: 2, layer2: 5, transforms: false }));
  expect(await both()).toEqual(["green green", "blue black"]);
  await ok(caspar.sendCustom({ command: "SWAP 1-10 2-5 TRANSFORMS" }));
  expect(await both()).toEqual(["blue black", "green green"]);
  await ok(caspar.clear({ channel: 2 }));
  await ok(caspar.channelGrid());
  expect((await both())[1]).toBe("blue black");

  await ok(caspar.clear({ channel: 1 }));
  for (const [layer, clip] of ["RED", "BLUE", "WHITE"].entries())
    await ok(caspar.play({ channel: 1, layer: layer + 1, clip }));
  await ok(caspar.mixerGrid({ channel: 1, layer: 0, value: 2 }));
  expect([await sides(studio, 1, 0.25), await sides(studio, 1, 0.75)]).toEqual(["red blue", "white black"]);
});

test("every mixer property changes the picture", async ({ studio, caspar }) => {
  await ok(caspar.play({ ...LOW, clip: "GREEN" }));
  await ok(caspar.play({ ...HIGH, clip: "sides" }));
  const shows = async (colors: string, ...sent: Promise<SendResult<unknown>>[]) => {
    for (const each of sent) await ok(each);
    expect(await sides(studio)).toBe(colors);
    await ok(caspar.mixerClear(HIGH));
  };
  await shows("green blue", caspar.mixerFill({ ...HIGH, x: 0.5, y: 0, xScale: 0.3, yScale: 1 }));
  await shows("blue red", caspar.mixerFill({ ...HIGH, x: 1, y: 0, xScale: -1, yScale: 1 }));
  await shows("red green", caspar.mixerClip({ ...HIGH, x: 0, y: 0, width: 0.5, height: 1 }));
  await shows("green blue", caspar.mixerCrop({ ...HIGH, left: 0.4, top: 0, right: 1, bottom: 1 }));
  await shows("blue green", caspar.mixerAnchor({ ...HIGH, x: 0.5, y: 0 }));
  await shows(
    "blue red",
    caspar.mixerAnchor({ ...HIGH, x: 0.5, y: 0.5 }),
    caspar.mixerFill({ ...HIGH, x: 0.5, y: 0.5, xScale: 1, yScale: 1 }),
    caspar.mixerRotation({ ...HIGH, value: 180 }),
  );
  const top = { topLeftX: 0, topLeftY: 0, topRightX: 0.4, topRightY: 0 };
  const bottom = { bottomRightX: 0.4, bottomRightY: 1, bottomLeftX: 0, bottomLeftY: 1 };
  await shows("blue green", caspar.mixerPerspective({ ...HIGH, ...top, ...bottom }));
  await shows("yellow cyan", caspar.mixerBlend({ ...HIGH, value: "ADD" }));
  await shows("cyan yellow", caspar.mixerInvert({ ...HIGH, value: true }));
  await shows("black black", caspar.mixerBrightness({ ...HIGH, value: 0.2 }));
  const key = { targetHue: 240, hueWidth: 0.1, minSaturation: 0, minBrightness: 0, softness: 0.1 };
  const spill = { spillSuppress: 0, spillSuppressSaturation: 1 };
  await shows("red green", caspar.mixerChroma({ ...HIGH, ...key, ...spill, enable: true, showMask: false }));
  await shows("white black", caspar.mixerChroma({ ...HIGH, ...key, ...spill, enable: true, showMask: true }));

  const makes = async (levels: number[], sent: Promise<SendResult<unknown>>, frames = 1) => {
    await ok(sent);
    await studio.step(frames);
    expect(await studio.levels(0.25)).toEqual(levels);
    await ok(caspar.mixerClear(HIGH));
  };
  await makes([0.6, 0.4, 0], caspar.mixerOpacity({ ...HIGH, value: 0, duration: 10, tween: "LINEAR" }), 4);
  await makes([0.2, 0.2, 0.2], caspar.mixerSaturation({ ...HIGH, value: 0 }));
  await makes([0.7, 0.3, 0.3], caspar.mixerContrast({ ...HIGH, value: 0.4 }));
  const range = { minInput: 0, maxInput: 1, gamma: 1, minOutput: 0.2, maxOutput: 0.6 };
  await makes([0.6, 0.2, 0.2], caspar.mixerLevels({ ...HIGH, ...range }));

  // The library leaves out its own `defer`.
  await ok(caspar.mixerOpacity({ ...HIGH, value: 0, customParams: { DEFER: null } }));
  expect(await sides(studio)).toBe("red blue");
  await shows("green green", caspar.mixerCommit({ channel: 1 }));
  await ok(caspar.play({ ...LOW, clip: "WHITE" }));
  await shows(
    "red black",
    caspar.mixerFill({ ...LOW, x: 0, y: 0, xScale: 0.5, yScale: 1 }),
    caspar.mixerKeyer({ ...LOW, keyer: true }),
  );
});

test("volumes change the sound", async ({ studio, caspar }) => {
  studio.clip("media/tone.mp4", "red", 10);
  const peak = async () => {
    await studio.step(25);
    return Number((await ok(caspar.infoChannel({ channel: 1 })))!.channel.mixer.audio.volumes[0]);
  };
  await ok(caspar.play({ ...LOW, clip: "tone" }));
  await peak();
  const full = await peak();
  await ok(caspar.mixerVolume({ ...LOW, value: 0.5 }));
  expect((await peak()) / full).toBeCloseTo(0.5, 1);
  await ok(caspar.mixerMastervolume({ channel: 1, value: 0.5 }));
  expect((await peak()) / full).toBeCloseTo(0.25, 1);
});

test("templates, pages and datasets", async ({ studio, caspar }) => {
  const shows = async (color: string, sent: Promise<SendResult<unknown>>) => {
    await ok(sent);
    await studio.step(2);
    expect(await studio.color(0.5, 0.1)).toBe(color);
  };
  await shows(
    "black",
    caspar.cgAdd({ ...HIGH, template: "BAR", playOnLoad: false, data: { color: "red", fee: '$1 "\\' } }),
  );
  await shows("red", caspar.cgPlay(HIGH));
  await shows("blue", caspar.cgUpdate({ ...HIGH, data: { color: "blue" } }));
  await shows("cyan", caspar.cgNext(HIGH));
  await shows("yellow", caspar.cgInvoke({ ...HIGH, method: "flash" }));
  await shows("black", caspar.cgStop(HIGH));

  await ok(caspar.dataStore({ name: "news/lead", data: '{"color":"magenta"}' }));
  expect(await ok(caspar.dataList({}))).toEqual(["NEWS/LEAD"]);
  expect(await ok(caspar.dataRetrieve({ name: "NEWS/LEAD" }))).toEqual(['{"color":"magenta"}']);
  const lead = { ...HIGH, template: "bar", playOnLoad: true, data: "news/lead" };
  await shows("magenta", caspar.cgAdd(lead));
  await shows("black", caspar.cgRemove(HIGH));
  await shows("magenta", caspar.cgAdd(lead));
  await shows("black", caspar.cgClear(HIGH));
  await ok(caspar.dataRemove({ name: "news/lead" }));
  expect((await reply(caspar.cgAdd(lead))).responseCode).toBe(404);

  await shows("black", caspar.playHtml({ ...HIGH, url: "bar" }));
  await shows("yellow", caspar.call({ ...HIGH, param: "flash()" }));
  await shows("yellow", caspar.loadbgHtml({ ...HIGH, url: "bar" }));
  await shows("black", caspar.play(HIGH));
  await shows("white", caspar.cgPlay(HIGH));
});

test("recordings and stills hold the picture", async ({ studio, caspar }) => {
  await ok(caspar.play({ ...LOW, clip: "sides" }));
  await ok(caspar.add({ channel: 1, consumer: "FILE", parameters: "take.mp4 -codec:v libx264 -crf:v 20" }));
  await studio.step(10);
  await ok(caspar.remove({ channel: 1, consumer: "FILE take.mp4" }));
  await ok(caspar.add({ channel: 1, consumer: "IMAGE", parameters: "grab" }));
  await ok(caspar.print({ channel: 1 }));
  const printed = (await ok(caspar.cls())).find(({ clip }) => /^\d{8}T\d{6}$/.test(clip))!.clip;
  for (const clip of ["take", "grab", printed]) {
    await ok(caspar.play({ channel: 2, layer: 1, clip }));
    expect(await sides(studio, 1, 0.5, 2)).toBe("red blue");
  }
  await ok(caspar.set({ channel: 1, variable: "MODE", value: "720p5000" }));
  await studio.step(1);
  const png = Buffer.from(await (await studio.fetch("GET", "/v1/channels/1/snapshot.png")).arrayBuffer());
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([1280, 720]);
});

test("the library's own parsers read every query", async ({ studio, caspar }) => {
  await ok(caspar.play({ ...LOW, clip: "Three Colors", loop: true }));
  await studio.step(5);
  expect(await ok(caspar.version())).toMatchObject({ fullVersion: expect.stringMatching(/^2\.4\./) });
  const channels = [1, 2].map((channel) => ({ channel, frameRate: 25, interlaced: false }));
  expect(await ok(caspar.info({}))).toMatchObject(channels);
  const layers = [{ layer: 10, foreground: { producer: ["ffmpeg"], loop: ["true"] } }];
  expect(await ok(caspar.infoLayer(LOW))).toMatchObject({ channel: { framerate: 25, layers } });
  expect(await ok(caspar.infoConfig())).toMatchObject({
    paths: { media: `${studio.folder}/media/` },
    channels: [{ videoMode: "180p2500" }, {}],
  });
  expect(JSON.stringify(await ok(caspar.infoPaths()))).toContain(`${studio.folder}/media/templates/`);

  const size = statSync(join(studio.folder, "media/Three Colors.mp4")).size;
  const movie = { clip: "THREE COLORS", type: "MOVIE", frames: 75, framerate: 25, size };
  expect(await ok(caspar.cls())).toEqual(
    expect.arrayContaining([expect.objectContaining(movie), expect.objectContaining({ clip: "SIDES", type: "STILL" })]),
  );
  expect(await ok(caspar.cinf({ filename: "three colors" }))).toMatchObject(movie);
  expect(await ok(caspar.tls())).toEqual(["BAR"]);
  expect(await ok(caspar.fls())).toContain("DEJAVU SANS");
  await ok(caspar.thumbnailGenerate({ filename: "sides" }));
  await ok(caspar.thumbnailGenerateAll());
  expect(await ok(caspar.thumbnailList())).toContainEqual(expect.stringMatching(/^"SIDES" \d{8}T\d{6} \d+$/));
  const [thumbnail] = (await ok(caspar.thumbnailRetrieve({ filename: "three colors" }))) as string[];
  expect(Buffer.from(thumbnail, "base64").readUInt32BE(16)).toBe(256);
  expect(JSON.stringify(await ok(caspar.glInfo()))).toContain((await studio.get("/v1/system")).device.name);
});

test("batches, locks, refusals and administration", async ({ studio, caspar }) => {
  // It waits for replies to these two, which have none.
  const unanswered = (sent: Promise<SendResult<unknown>>) => sent.then(({ request }) => void request?.catch(() => {}));
  await unanswered(caspar.begin());
  await unanswered(caspar.play({ ...HIGH, clip: "WHITE" }));
  await unanswered(caspar.discard());
  await unanswered(caspar.begin());
  const played = ok(caspar.play({ ...LOW, clip: "sides" }));
  expect(await sides(studio)).toBe("black black");
  await unanswered(caspar.commit());
  await played;
  expect(await sides(studio)).toBe("red blue");

  await ok(caspar.lock({ channel: 1, action: "ACQUIRE", secret: "ours" }));
  await ok(caspar.lock({ channel: 1, action: "RELEASE", secret: "" }));
  for (const refused of [
    caspar.executeCommand({ command: Commands.PlayDecklink, params: { ...LOW, device: 1 } }),
    caspar.play({ ...LOW, clip: "three colors", vFilter: "hflip" }),
    caspar.add({ channel: 1, consumer: "SCREEN", parameters: "" }),
    caspar.add({ channel: 1, consumer: "NDI", parameters: "" }),
  ]) {
    expect((await reply(refused)).responseCode).toBe(501);
  }
  expect(await sides(studio)).toBe("red blue");
  await expect.poll(() => studio.log).toMatch(/no SDI input[^]*no FFmpeg filter[^]*no SCREEN[^]*an NDI output/);

  await ok(caspar.logLevel({ level: "debug" }));
  expect(await ok(caspar.sendCustom({ command: "LOG LEVEL" }))).toEqual(["DEBUG"]);
  await ok(caspar.glGc());
  await ok(caspar.diag());
  await expect.poll(() => studio.log).toContain("diagnostics");
  for (const [end, code] of [
    [() => caspar.restart(), 5],
    [() => caspar.kill(), 0],
  ] as const) {
    const exit = once(studio.process, "exit");
    await ok(end());
    expect((await exit)[0]).toBe(code);
    await studio.start();
    caspar.connect();
    await expect.poll(() => caspar.connected).toBe(true);
  }
  expect(await sides(studio)).toBe("red blue");
});
