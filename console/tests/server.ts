// The real program, in a folder of its own.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

const ROOT = resolve(import.meta.dirname, "../..");
const PROGRAM = process.env.LAMINA ?? resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/lamina");
export const FORMAT = { width: 320, height: 180, rate: "25" };
export const ONE = "/v1/channels/one";

export class Server {
  folder = mkdtempSync(join(tmpdir(), "lamina-console-"));
  url = "";
  /** Where the browser finds it, if by another name. */
  publicUrl?: string;
  token?: string;
  flags: string[] = [];
  env: Record<string, string> = {};
  /** Most tests are of the pictures that stand in for WebRTC, so by default its address is one that cannot be had. */
  webrtcListen = "198.51.100.1:9";
  log = "";
  process!: ChildProcess;

  /** Again on the same port, after the first time. */
  async start() {
    const listen = this.url ? new URL(this.url).host : "127.0.0.1:0";
    this.process = spawn(PROGRAM, ["serve", "--listen", listen, "--data", ".", ...this.flags], {
      cwd: this.folder,
      // With these two, each start would read every authority of this machine.
      env: {
        ...process.env,
        SSL_CERT_FILE: undefined,
        SSL_CERT_DIR: undefined,
        LAMINA_WEBRTC_LISTEN: this.webrtcListen,
        ...this.env,
      },
    });
    this.log = "";
    await new Promise((ready, fail) => {
      const read = (text: Buffer) => (this.log += text).includes("ready") && ready(null);
      this.process.stdout!.on("data", read);
      this.process.stderr!.on("data", read);
      this.process.on("error", fail).on("exit", () => fail(new Error(this.log)));
    });
    this.url = /http:\/\/[\d.:]+/.exec(this.log)![0];
  }

  async stop(signal: NodeJS.Signals = "SIGTERM") {
    if (this.process.exitCode !== null || this.process.signalCode !== null) return;
    this.process.kill("SIGCONT");
    this.process.kill(signal);
    await once(this.process, "exit");
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }

  async fetch(method: string, path: string, body?: unknown) {
    const headers: Record<string, string> = {
      Connection: "close",
      ...(this.token && { Authorization: `Bearer ${this.token}` }),
    };
    const response = await fetch(this.url + path, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response;
  }

  async get(path: string) {
    return (await this.fetch("GET", path)).json();
  }

  async put(path: string, body: unknown) {
    return (await this.fetch("PUT", path, body)).json();
  }

  channel(document = {}) {
    return this.put(ONE, { format: FORMAT, ...document });
  }

  /** The mix at a point, given in fractions. */
  async pixelAt(x: number, y: number, channel = ONE) {
    const mix = new Float32Array(await (await this.fetch("GET", `${channel}/snapshot.f32`)).arrayBuffer());
    const at = 4 * (Math.floor(y * FORMAT.height) * FORMAT.width + Math.floor(x * FORMAT.width));
    return [...mix.subarray(at, at + 3)];
  }

  /** As the nearest of the eight pure colors. */
  async colorAt(x: number, y: number, channel = ONE) {
    return colorName(await this.pixelAt(x, y, channel));
  }

  /** A clip of one color, with a tone. Its path is below the server's folder. */
  clip(path: string, color: string, seconds = 60) {
    const file = join(this.folder, path);
    mkdirSync(dirname(file), { recursive: true });
    const inputs = [`color=${color}:s=64x36:r=5`, "sine=f=1000:r=16000"].flatMap((source) => [
      "-f",
      "lavfi",
      "-i",
      source,
    ]);
    // Left to reach a bit rate with one tone, the encoder takes three times as long.
    const quickly = "-aac_coder fast -q:a 1 -aac_pns 0 -aac_tns 0".split(" ");
    execFileSync("ffmpeg", ["-v", "error", ...inputs, "-t", String(seconds), ...quickly, file]);
    return file;
  }

  /** For a feed or an output to listen on. */
  async freePort() {
    const socket = createSocket("udp4").bind(0, "127.0.0.1");
    await once(socket, "listening");
    const { port } = socket.address();
    await once(socket.close(), "close");
    return port;
  }

  templates() {
    cpSync(join(ROOT, "templates"), join(this.folder, "media/templates"), { recursive: true });
  }
}

export function colorName(rgb: number[]) {
  const names = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
  return names[rgb.reduce((index, level, bit) => index + (level > 0.5 ? 1 << bit : 0), 0)];
}

export const file = (path: string, more = {}) => ({ type: "file", path, ...more });
