// Guests and the program monitor, over WebRTC.

import { createSocket } from "node:dgram";
import { once } from "node:events";

import type { Page } from "@playwright/test";

import { button, colorShown, expect, field, pressTwice, seriousFaults, test } from "./fixtures";
import { allowWebrtc, fakeDevices } from "./guests";
import { ONE, type Server, colorName, file } from "./server";

test.use({
  launchOptions: [({ launchOptions }, use) => use({ ...launchOptions, args: fakeDevices() }), { scope: "worker" }],
});

const GUEST = { source: { type: "whip", name: "anna" }, rect: { width: 0.5 }, fit: "stretch" };

/** Red, with a tone of 1000 Hz. */
async function show(server: Server) {
  server.clip("media/red.mp4", "red");
  await server.channel({ layers: { 10: { source: file("red.mp4", { loop: true }) } } });
}

/** The colors at the left and at the right of the guest's return. */
async function returned(page: Page) {
  const pixels = await field(page, "The program").evaluate((video: HTMLVideoElement) => {
    const copy = new OffscreenCanvas(4, 1).getContext("2d")!;
    copy.drawImage(video, 0, 0, 4, 1);
    return [0, 3].map((x) => [...copy.getImageData(x, 0, 1, 1).data.slice(0, 3)]);
  });
  return pixels.map((rgb) => colorName(rgb.map((level) => level / 255)));
}

/** Which of the guest's tone and the program's a video plays. */
function tonesIn(page: Page, label: string) {
  return field(page, label).evaluate(async (video: HTMLVideoElement) => {
    const context = new AudioContext({ sampleRate: 48_000 });
    const analyser = new AnalyserNode(context, { fftSize: 4096, smoothingTimeConstant: 0 });
    context.createMediaStreamSource(video.srcObject as MediaStream).connect(analyser);
    await new Promise((resolve) => setTimeout(resolve, 500));
    const levels = new Float32Array(2048);
    analyser.getFloatFrequencyData(levels);
    await context.close();
    return [700, 1000].filter((hertz) => levels[Math.round((hertz * 4096) / 48_000)] > -55);
  });
}

/** A steady tone is what a browser's own processing takes out. */
function keepTheTone(page: Page) {
  return page.addInitScript(() => {
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
    navigator.mediaDevices.getUserMedia = (wanted) => open({ ...wanted, audio });
  });
}

test("a guest joins by a link, is seen and heard, hears the program without themselves, and comes back", async ({
  page,
  context,
  server,
}) => {
  server.token = "secret";
  await allowWebrtc(server, ["--token", "secret"]);
  await show(server);
  const { url } = await server.put(`${ONE}/guests/anna`, {});
  await keepTheTone(page);
  await page.goto(server.url + url);
  await button(page, "Join").click();
  await expect.poll(() => returned(page)).toEqual(["red", "red"]);
  await expect(field(page, "On-air light")).toHaveText("Off air");
  await server.put(`${ONE}/layers/20/next`, { source: GUEST.source });
  await expect(field(page, "On-air light")).toHaveText("You are next");
  await server.put(`${ONE}/layers/30`, GUEST);
  await expect(field(page, "On-air light")).toHaveText("On air");
  await expect.poll(() => returned(page)).toEqual(["blue", "red"]);
  expect(await seriousFaults(page)).toEqual([]);

  const desk = await context.newPage();
  await desk.goto(`${server.url}/#/channels/one/live`);
  await field(desk, "Token").fill("secret");
  await desk.keyboard.press("Enter");
  await expect(desk.locator("video")).toBeVisible();
  await expect.poll(() => tonesIn(desk, "What is on air")).toEqual([700, 1000]);
  await expect.poll(() => tonesIn(page, "The program")).toEqual([1000]);

  const signed = server.url + url.split("#")[1];
  for (const other of [
    signed.replace("anna", "bert"),
    signed.replace(/\/guests.*/, ""),
    signed.replace(/channels.*/, "whip/anna"),
  ]) {
    expect((await fetch(other, { method: "POST" })).status).toBe(401);
  }
  const second = await context.newPage();
  await second.goto(server.url + url);
  await button(second, "Join").click();
  await expect(second.getByRole("alert")).toContainText("This link is in use");
  await second.close();

  await server.stop();
  await server.start();
  await expect.poll(() => server.colorAt(0.25, 0.5).catch(() => "")).toBe("blue");
  await expect.poll(() => returned(page)).toEqual(["blue", "red"]);

  await button(desk, "Cameras").click();
  await expect(field(desk, "Guests")).toContainText("Connected");
  await pressTwice(desk, button(desk, "Remove anna"));
  await expect(page.getByRole("alert")).toContainText("no longer works");
  await expect.poll(async () => (await server.get(`${ONE}/layers/30`)).status.feed.waiting_for_caller).toBe(true);
});

test("both ways recover from a loss of one packet in twenty", async ({ page, server }) => {
  const relay = createSocket("udp4").bind(0, "192.0.2.1");
  await once(relay, "listening");
  const port = await allowWebrtc(server, ["--webrtc-addresses", `192.0.2.1:${relay.address().port}`]);
  let [browser, seed, lost] = [0, 1, 0];
  relay.on("message", (datagram, from) => {
    if (from.port !== port) browser = from.port;
    seed = (seed * 48_271) % 2_147_483_647;
    if (seed % 20 === 0) lost++;
    else relay.send(datagram, from.port === port ? browser : port, "192.0.2.1");
  });
  try {
    await show(server);
    await server.put(`${ONE}/layers/30`, GUEST);
    await page.goto(server.url + (await server.put(`${ONE}/guests/anna`, {})).url);
    await button(page, "Join").click();
    await expect.poll(() => returned(page)).toEqual(["blue", "red"]);
    const feed = async () => (await server.get(`${ONE}/layers/30`)).status.feed;
    const [before, lostBefore] = [await feed(), lost];
    await expect.poll(() => lost).toBeGreaterThan(lostBefore + 60);

    // A new picture makes the round trip, on the same connection.
    await server.fetch("PATCH", `${ONE}/layers/30`, { rect: { x: 0.5 } });
    await expect.poll(() => returned(page)).toEqual(["red", "blue"]);
    await expect.poll(async () => (await server.get(`${ONE}/layers/30`)).status.state).toBe("playing");
    await expect.poll(feed).toMatchObject({ connections: before.connections, fault: null });
    await expect.poll(() => tonesIn(page, "The program")).toEqual([1000]);
  } finally {
    relay.close();
  }
});

test("a browser publishes H.264 or VP8 and changes its size, and the monitor falls back on pictures", async ({
  page,
  server,
}) => {
  await allowWebrtc(server, ["--ice-servers", "stun:192.0.2.1:9,turn:me:pass@192.0.2.1:9"]);
  await server.channel({ layers: { 10: { source: { type: "whip", name: "cam" } } } });
  await page.goto(`${server.url}/#/channels/one/live`);
  const video = () => expect.poll(async () => (await server.get(`${ONE}/layers/10`)).status.feed.video);
  for (const codec of ["H264", "VP8"]) {
    const sending = await page.evaluateHandle(async (codec) => {
      const [peer, media] = [new RTCPeerConnection(), await navigator.mediaDevices.getUserMedia({ video: true })];
      const sending = peer.addTransceiver(media.getTracks()[0], { direction: "sendonly" });
      sending.setCodecPreferences(
        RTCRtpReceiver.getCapabilities("video")!.codecs.filter(({ mimeType }) => mimeType.endsWith(codec)),
      );
      await peer.setLocalDescription();
      const response = await fetch("/v1/whip/cam", {
        method: "POST",
        headers: { "Content-Type": "application/sdp" },
        body: peer.localDescription!.sdp,
      });
      await peer.setRemoteDescription({ type: "answer", sdp: await response.text() });
      return { peer, sender: sending.sender, headers: response.headers };
    }, codec);
    await video().toMatchObject({ codec: codec.toLowerCase(), width: 320 });
    expect(await sending.evaluate(({ headers }) => headers.get("Link"))).toContain(
      '<turn:192.0.2.1:9>; rel="ice-server"; username="me"; credential="pass"',
    );
    await sending.evaluate(({ sender }) => {
      const parameters = sender.getParameters();
      parameters.encodings[0].scaleResolutionDownBy = 2;
      return sender.setParameters(parameters);
    });
    await video().toMatchObject({ width: 160 });
    await expect(page.locator("video")).toBeVisible();
    await expect.poll(() => colorShown(page, "What is on air")).toBe("blue");
    await server.fetch("DELETE", await sending.evaluate(({ headers }) => headers.get("Location")!));
    await expect.poll(async () => (await server.get(`${ONE}/layers/10`)).status.feed.waiting_for_caller).toBe(true);
  }

  await allowWebrtc(server, ["--webrtc-addresses", "192.0.2.1:9"]);
  await server.put(`${ONE}/layers/10`, { source: { type: "color", color: "#00ff00" } });
  await expect.poll(() => colorShown(page, "What is on air")).toBe("green");
  await expect(page.locator("video")).toBeHidden();
});
