// Sofie's timeline-state-resolver, which times its own commands, against channels in real time.

import { expect } from "@playwright/test";
import resolver from "timeline-state-resolver";

import { test } from "./studio";

const { Conductor, DeviceType } = resolver;
const deviceType = DeviceType.CASPARCG;
const PLACES = { clips: [1, 10], inset: [1, 20], titles: [1, 30], monitor: [2, 10] };
const MAPPINGS = Object.fromEntries(
  Object.entries(PLACES).map(([name, [channel, layer]]) => [
    name,
    { device: deviceType, deviceId: "lamina", options: { mappingType: "layer", channel, layer } },
  ]),
);

test("a timeline plays, and carries on after the server restarts", async ({ studio }) => {
  await studio.channels("realtime");
  for (const color of ["red", "blue", "yellow"]) studio.clip(`media/${color}-clip.mp4`, color);
  const [conductor, faults] = [new Conductor({ multiThreadedResolver: false }), [] as unknown[]];
  const { connectionManager } = conductor;
  conductor.on("error", (...error) => faults.push(error));
  connectionManager.on("connectionEvent:commandError", (...error) => faults.push(error));
  await conductor.init();
  const options = { host: "127.0.0.1", port: studio.port, fps: 25 };
  connectionManager.setConnections({ lamina: { type: deviceType, options } });
  const isConnected = () => connectionManager.getConnection("lamina")?.device.connected;
  await expect.poll(isConnected).toBe(true);

  // Each part is added once the one before has been seen, as a take does it, so a busy machine misses none.
  const timeline: { id: string; enable: { start: number; end?: number } }[] = [];
  const update = () => conductor.setTimelineAndMappings(structuredClone(timeline), MAPPINGS);
  const add = (id: string, layer: string, content: object) => {
    timeline.push({ id, layer, enable: { start: Date.now() + 400 }, content: { deviceType, ...content } });
    update();
  };
  const end = (id: string) => {
    timeline.find((part) => part.id === id)!.enable.end = Date.now() + 400;
    update();
  };
  const picture = (channel: number) => async () =>
    [
      await studio.color(0.2, 0.7, channel),
      await studio.color(0.75, 0.7, channel),
      await studio.color(0.5, 0.1, channel),
    ].join(" ");

  add("opener", "clips", { type: "media", file: "RED-CLIP", loop: true });
  await expect.poll(picture(1)).toBe("red red red");
  const inTransition = { type: "MIX", duration: 4000 };
  add("story", "clips", { type: "media", file: "BLUE-CLIP", loop: true, transitions: { inTransition } });
  const isMixed = async () => (await studio.levels(0.2)).filter((level) => level > 0).length === 2;
  await expect.poll(isMixed, { intervals: [50] }).toBe(true);
  const mixer = { fill: { x: 0.5, y: 0.5, xScale: 0.4, yScale: 0.4 } };
  add("guest", "inset", { type: "media", file: "YELLOW-CLIP", loop: true, mixer });
  const template = { type: "template", templateType: "html", name: "BAR", useStopCommand: true };
  add("name", "titles", { ...template, data: { color: "lime" } });
  add("copy", "monitor", { type: "route", channel: 1 });
  await expect.poll(picture(2)).toBe("blue yellow green");
  await expect.poll(isMixed).toBe(false);

  await studio.stop("SIGKILL");
  await expect.poll(isConnected).toBe(false);
  await studio.start();
  await expect.poll(picture(2)).toBe("blue yellow green");
  await expect.poll(isConnected).toBe(true);
  end("guest");
  end("name");
  add("closer", "clips", { type: "media", file: "RED-CLIP", loop: true });
  await expect.poll(picture(2)).toBe("red red red");
  expect(faults).toEqual([]);
  expect(studio.log).not.toContain("refused");
  await conductor.destroy();
});
