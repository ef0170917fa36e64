// A browser with a made-up camera, and a server that it can reach.

import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import type { Server } from "./server";

/** The camera sees blue, and the microphone hears 700 Hz. */
export function fakeDevices() {
  const folder = mkdtempSync(join(tmpdir(), "lamina-camera-"));
  const make = (source: string, name: string) => {
    execFileSync("ffmpeg", ["-v", "error", "-f", "lavfi", "-i", source, "-pix_fmt", "yuv420p", join(folder, name)]);
    return join(folder, name);
  };
  return [
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
    `--use-file-for-fake-video-capture=${make("color=blue:s=320x180:r=25:d=0.4,noise=alls=12:allf=t", "camera.y4m")}`,
    `--use-file-for-fake-audio-capture=${make("sine=700:r=48000:d=1,volume=3", "voice.wav")}`,
  ];
}

/** Gives its UDP port. */
export async function allowWebrtc(server: Server, flags: string[] = []) {
  const port = await server.freePort();
  await server.stop();
  [server.webrtcListen, server.flags] = [`0.0.0.0:${port}`, flags];
  await server.start();
  return port;
}
