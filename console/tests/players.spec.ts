import type { Page } from "@playwright/test";
import type shaka from "shaka-player";

import { expect, test } from "./fixtures";
import { WEB, moreSegments, openPlayers } from "./players";
import { ONE, colorName } from "./server";

interface Viewer {
  /** A pixel of the picture, several times a second. */
  pixels: number[][];
  faults: string[];
  isLoud: () => boolean;
  chooseLanguage: (tag: string) => void;
}

declare global {
  interface Window {
    viewers: Viewer[];
    shaka: typeof shaka;
  }
}

/** As far as DASH players are told to stay behind. */
const SEGMENTS_BEHIND = 4;
/** That covers a restart of this length. The players are paused for the rest of a slower one. */
const AWAY_MS = 1500;

const color = (color: string) => ({ type: "color", color });

/** Runs in the page. */
async function play({ folder, behind }: { folder: string; behind: number }) {
  const sound = new AudioContext({ latencyHint: "playback", sampleRate: 8000 });
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
  function watch(video: HTMLVideoElement, chooseLanguage: Viewer["chooseLanguage"]): Viewer {
    const [pixels, faults, analyser] = [[] as number[][], [] as string[], sound.createAnalyser()];
    sound.createMediaElementSource(video).connect(analyser);
    function notePixel() {
      // While it seeks, nothing is drawn, and the canvas would still have what was there before.
      if (video.played.length === 0 || video.readyState < video.HAVE_CURRENT_DATA) return;
      canvas.drawImage(video, 0, 0, 1, 1);
      pixels.push([...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)]);
    }
    // On a busy machine its clock can start before its first picture, and then it is drawn as black.
    video.requestVideoFrameCallback(() => (video.ontimeupdate = notePixel));
    video.onerror = () => faults.push(video.error!.message);
    video.onwaiting = () => {
      const { played, buffered, currentTime } = video;
      const ahead = buffered.length > 0 ? buffered.end(buffered.length - 1) - currentTime : 0;
      // With media in hand, it waits only for a busy machine's decoder, or to cross the restart's gap.
      if (played.length > 0 && !video.seeking && ahead < 0.5) faults.push(`ran dry at ${currentTime}`);
    };
    function isLoud() {
      const samples = new Float32Array(analyser.fftSize);
      analyser.getFloatTimeDomainData(samples);
      return samples.some((sample) => sample > 0.01);
    }
    return { pixels, faults, isLoud, chooseLanguage };
  }
  const [first, second] = document.querySelectorAll("video");

  // By itself, it takes a refused connection for a fault of CORS, and gives up.
  const errorRetry = { maxNumRetry: 100, retryDelayMs: 500, maxRetryDelayMs: 500, shouldRetry: () => true };
  const policy = { default: { ...Hls.DefaultConfig.fragLoadPolicy.default, errorRetry } };
  const hls = new Hls({ liveSyncDurationCount: behind, playlistLoadPolicy: policy, fragLoadPolicy: policy });
  const dash = new window.shaka.Player();
  const viewers = (window.viewers = [
    watch(first, (tag) => (hls.nextAudioTrack = hls.audioTracks.findIndex(({ lang }) => lang === tag))),
    watch(second, (tag) =>
      dash.selectAudioTrack(
        dash.getAudioTracks().find(({ language }) => language === tag)!,
        4,
      ),
    ),
  ]);
  hls.on(Hls.Events.ERROR, (_, { fatal, details }) => fatal && viewers[0].faults.push(details));
  dash.addEventListener("error", (event) => {
    const { severity, code, data } = (event as CustomEvent<shaka.util.Error>).detail;
    const { Code, Severity } = window.shaka.util.Error;
    // It calls these critical, but in a live stream it goes on trying.
    const isAway = code === Code.HTTP_ERROR || (code === Code.BAD_HTTP_STATUS && data[1] === 503);
    if (severity === Severity.CRITICAL && !isAway) viewers[1].faults.push(`error ${code}`);
  });
  hls.attachMedia(first);
  hls.loadSource(`${folder}/index.m3u8`);
  await dash.attach(second);
  await dash.load(`${folder}/index.mpd`).catch((error) => Promise.reject(new Error(`${error.code} ${error.data}`)));
  await Promise.all([first.play(), second.play()]);
}

/** What each player has shown so far. A fault comes along, so that a wait which fails names it. */
async function shown(page: Page) {
  const viewers = await page.evaluate(() => window.viewers.map(({ pixels, faults }) => ({ pixels, faults })));
  return viewers.map(({ pixels, faults }) => {
    const colors = pixels.map((rgb) => colorName(rgb.map((level) => level / 255)));
    return [...colors.filter((name, index) => name !== colors[index - 1]), ...faults].join(" ");
  });
}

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
  const toBoth = (act: "play" | "pause") =>
    page.locator("video").evaluateAll((all: HTMLVideoElement[], act) => all.forEach((it) => void it[act]()), act);
  await openPlayers(page, server, ["hls", "shaka"]);
  await moreSegments(server, SEGMENTS_BEHIND + 1);
  await page.evaluate(play, { folder: WEB, behind: SEGMENTS_BEHIND });
  await bothShow("red");
  expect(await areLoud()).toEqual([false, false]);

  await server.fetch("POST", `${ONE}/schedule/break`, { items: [{ ...color("#0000ff"), duration_s: 3 }] });
  await page.evaluate(() => window.viewers.forEach(({ chooseLanguage }) => chooseLanguage("fr")));
  await expect.poll(areLoud).toEqual([true, true]);
  await bothShow("red blue red");
  expect(await (await server.fetch("GET", `${WEB}/index.mpd`)).text()).toContain("urn:scte:scte35");

  const pause = setTimeout(() => void toBoth("pause"), AWAY_MS);
  await server.stop();
  await server.start();
  clearTimeout(pause);
  await server.put(`${ONE}/layers/20`, { source: color("#00ff00") });
  await moreSegments(server, 1);
  await toBoth("play");
  await moreSegments(server, 1);
  await server.put(`${ONE}/layers/20`, { source: color("#ffffff") });
  await bothShow("red blue red green white");
  expect(await areLoud()).toEqual([true, true]);
});
