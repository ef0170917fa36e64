// A server with AMCP on, two channels, and media whose colors say what is playing.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { test as base } from "@playwright/test";

import { FORMAT, Server } from "../../console/tests/server";

/** Each call paints the top quarter of the picture. */
const TEMPLATE = `<div id="bar" style="position: fixed; inset: 0 0 75%"></div><script>
  let color = "white", isOn = false;
  const paint = (color) => (bar.style.background = color);
  function update(text) { color = JSON.parse(text).color; if (isOn) paint(color); }
  function play() { isOn = true; paint(color); }
  function stop() { isOn = false; paint("none"); }
  function next() { paint("cyan"); }
  function flash() { paint("yellow"); }</script>`;

export class Studio extends Server {
  port = 0;

  async start() {
    this.flags = ["--amcp", `127.0.0.1:${this.port}`, "--osc-port", "0", "--amcp-may-stop"];
    await super.start();
    this.port = Number(/AMCP on [\d.]+:(\d+)/.exec(this.log)![1]);
  }

  async channels(clock: string) {
    for (const number of [1, 2]) await this.put(`/v1/channels/${number}`, { format: FORMAT, clock });
  }

  /** The frames of a filter graph, at 25 a second. */
  media(path: string, graph: string, frames: number) {
    const options = ["-v", "error", "-f", "lavfi", "-i", graph, "-frames", String(frames)];
    execFileSync("ffmpeg", [...options, join(this.folder, "media", path)]);
  }

  stock() {
    mkdirSync(join(this.folder, "media/templates"));
    writeFileSync(join(this.folder, "media/templates/bar.html"), TEMPLATE);
    const flat = (color: string, more = "") => `color=${color}:s=64x64:r=25${more}`;
    this.media("sides.png", `${flat("red")}[a];${flat("blue")}[b];[a][b]hstack`, 1);
    const seconds = ["red", "lime", "blue"].map((color) => `${flat(color, ":d=1")}[${color}]`);
    this.media("Three Colors.mp4", `${seconds.join(";")};[red][lime][blue]concat=3`, 75);
  }

  async step(frames: number, channel = 1) {
    await this.fetch("POST", `/v1/channels/${channel}/step`, { frames });
  }

  color(x = 0.5, y = 0.5, channel = 1) {
    return this.colorAt(x, y, `/v1/channels/${channel}`);
  }

  /** To a tenth. */
  async levels(x = 0.5, y = 0.5) {
    return (await this.pixelAt(x, y, "/v1/channels/1")).map((level) => Math.round(Math.abs(level) * 10) / 10);
  }
}

export const test = base.extend<{ studio: Studio }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  studio: async ({}, use) => {
    const studio = new Studio();
    await studio.start();
    studio.stock();
    await use(studio);
    await studio.remove();
  },
});
