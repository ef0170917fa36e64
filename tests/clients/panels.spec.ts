// The Companion module, run as Companion runs it, and tally as another TSL library reads it.

import { fork } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";

import { validateManifest } from "@companion-module/base";
import { IpcWrapper } from "@companion-module/base/dist/host-api/ipc-wrapper.js";
import { expect } from "@playwright/test";
import TSL5 from "tsl-umd-v5";

import { FORMAT, ONE } from "../../console/tests/server";
import { type Studio, test } from "./studio";

const MODULE = resolve(import.meta.dirname, "../../companion");
const route = (channel: string) => ({ layers: { 10: { source: { type: "route", channel } } } });

async function match(studio: Studio) {
  for (const [name, color] of Object.entries({ near: "#00ff00", far: "#0000ff" })) {
    const camera = { layers: { 1: { source: { type: "color", color } } }, outputs: { kept: { type: "replay" } } };
    await studio.put(`/v1/channels/${name}`, { format: FORMAT, ...camera });
  }
  await studio.channel({ scenes: { near: route("near"), far: route("far") } });
}

test("Companion's presets switch, replay, play a graphic and hold the schedule, and light up", async ({ studio }) => {
  await match(studio);
  await studio.put(`${ONE}/layers/30`, { source: { type: "html", path: "templates/bar.html", playing: false } });
  await studio.put(`${ONE}/schedule`, { layer: 5, events: [] });
  const manifest = `${MODULE}/companion/manifest.json`;
  validateManifest(JSON.parse(readFileSync(manifest, "utf8")), false);
  const env = { MODULE_MANIFEST: manifest, CONNECTION_ID: "lamina", VERIFICATION_TOKEN: "token" };
  const child = fork(`${MODULE}/src/main.js`, { env, execArgv: [], silent: true });

  const [told, lit, variables, errors] = [new Map(), new Map(), new Map(), [] as string[]];
  const keep = (name: string) => [name, async (message: unknown) => void told.set(name, message)];
  const collect = (into: Map<string, unknown>, values: { id: string; value: unknown }[]) =>
    values.forEach(({ id, value }) => into.set(id, value));
  const companion = new IpcWrapper(
    {
      ...Object.fromEntries(["register", "set-status", "setPresetDefinitions"].map(keep)),
      "log-message": async ({ level, message }) => void (level === "error" && errors.push(message)),
      updateFeedbackValues: async ({ values }) => collect(lit, values),
      setVariableValues: async ({ newValues }) => collect(variables, newValues),
    },
    (message) => child.send(message),
    30_000,
  );
  child.on("message", (message) => companion.receivedMessage(message));
  try {
    await expect.poll(() => told.has("register")).toBe(true);
    const config = { url: `${studio.url}/`, channel: "one" };
    await companion.sendWithCb("init", {
      label: "lamina",
      isFirstInit: false,
      config,
      secrets: {},
      lastUpgradeIndex: -1,
      feedbacks: {},
      actions: {},
    });
    const preset = (id: string) => told.get("setPresetDefinitions")?.presets.find((it: { id: string }) => it.id === id);
    await expect.poll(() => preset("Replay: Angle far")).toBeTruthy();
    const feedbacks = told
      .get("setPresetDefinitions")
      .presets.flatMap(({ id, feedbacks }) => feedbacks.map((it: object) => [id, { ...it, id, controlId: id }]));
    await companion.sendWithCb("updateFeedbacks", { feedbacks: Object.fromEntries(feedbacks) });
    const press = (id: string, more = {}) => {
      const { actionId, options } = preset(id).steps[0].down[0];
      return companion.sendWithCb("executeAction", {
        action: { id, controlId: id, actionId, options: { ...options, ...more } },
      });
    };
    const shining = () => expect.poll(() => [...lit.keys()].filter((id) => lit.get(id)).sort());

    await press("Program: near");
    await press("Preview: far");
    await shining().toEqual(["Preview: far", "Program: near"]);
    await press("Takes: Mix");
    await expect.poll(() => studio.colorAt(0.5, 0.5)).toBe("blue");
    await expect.poll(() => variables.get("program")).toBe("far");

    await press("Replay: Replay far", { seconds: 3000 });
    await expect.poll(() => errors).toEqual([expect.stringContaining("is outside the replay buffer")]);
    await press("Replay: Replay far", { seconds: 0.5 });
    await press("Replay: Angle near");
    await press("Replay: 25 %");
    await press("Graphics: Play");
    await press("Schedule: Hold");
    await shining().toEqual([
      "Graphics: Play",
      "Preview: near",
      "Program: far",
      "Replay: Angle near",
      "Schedule: Hold",
    ]);
    await expect.poll(() => studio.colorAt(0.5, 0.5)).toBe("green");
    expect((await studio.get(`${ONE}/layers/20`)).source.speed).toBe(0.25);
    expect(errors).toHaveLength(1);

    await studio.stop();
    await shining().toEqual([]);
    expect(told.get("set-status").status).toBe("connection_failure");
  } finally {
    child.kill();
  }
});

test("a TSL display shows its label, and red on program and green in preview", async ({ studio }) => {
  await match(studio);
  const [port, receiver, shown] = [await studio.freePort(), new TSL5(), new Map()];
  receiver.listenUDP(port);
  receiver.on("message", ({ screen, index, display }) => shown.set(index, [screen, display.text, display.text_tally]));
  const displays = [
    { index: 1, source: "near", label: "CAM 1" },
    { index: 300, source: "far" },
  ];
  await studio.put(`${ONE}/outputs/lamps`, { type: "tsl", url: `udp://127.0.0.1:${port}`, screen: 2, displays });
  await studio.fetch("POST", `${ONE}/scenes/near/take`);
  await studio.put(`${ONE}/switcher`, { preview: "far" });
  await expect
    .poll(() => [shown.get(1), shown.get(300)])
    .toEqual([
      [2, "CAM 1", 1],
      [2, "far", 2],
    ]);
  await studio.fetch("POST", `${ONE}/switcher/take`);
  await expect
    .poll(() => [shown.get(1), shown.get(300)])
    .toEqual([
      [2, "CAM 1", 2],
      [2, "far", 1],
    ]);
});
