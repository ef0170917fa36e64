// hls.js and Shaka Player side by side, and what a viewer of each sees and hears.

import type { Page } from "@playwright/test";
import type shaka from "shaka-player";

import { WEB, moreSegments, openPlayers } from "./players";
import { type Server, colorName } from "./server";

interface Viewer {
  /** A pixel of each picture that it has shown. */
  pixels: { time: number; rgb: number[] }[];
  faults: string[];
  /** When it ran out of media. */
  stalls: number[];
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

export async function startViewers(page: Page, server: Server) {
  await openPlayers(page, server, ["hls", "shaka"]);
  await moreSegments(server, SEGMENTS_BEHIND + 1);
  await page.evaluate(play, { folder: WEB, behind: SEGMENTS_BEHIND });
}

/** Runs in the page. */
async function play({ folder, behind }: { folder: string; behind: number }) {
  const sound = new AudioContext({ latencyHint: "playback", sampleRate: 8000 });
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
  function watch(video: HTMLVideoElement, chooseLanguage: Viewer["chooseLanguage"]): Viewer {
    const [pixels, faults, stalls] = [[] as Viewer["pixels"], [] as string[], [] as number[]];
    const analyser = sound.createAnalyser();
    sound.createMediaElementSource(video).connect(analyser);
    function notePixel() {
      video.requestVideoFrameCallback(notePixel);
      if (video.readyState < video.HAVE_CURRENT_DATA) return;
      // It has its own time, whereas the element may be at a later picture by the time that it is drawn.
      const frame = new VideoFrame(video);
      canvas.drawImage(frame, 0, 0, 1, 1);
      pixels.push({ time: frame.timestamp, rgb: [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)] });
      frame.close();
    }
    video.requestVideoFrameCallback(notePixel);
    video.onerror = () => faults.push(video.error!.message);
    video.onwaiting = () => {
      const { played, buffered, currentTime } = video;
      const ahead = buffered.length > 0 ? buffered.end(buffered.length - 1) - currentTime : 0;
      // With media in hand, it waits only for a busy machine's decoder, or to cross the restart's gap.
      if (played.length > 0 && !video.seeking && ahead < 0.5) stalls.push(currentTime);
    };
    function isLoud() {
      const samples = new Float32Array(analyser.fftSize);
      analyser.getFloatTimeDomainData(samples);
      return samples.some((sample) => sample > 0.01);
    }
    return { pixels, faults, stalls, isLoud, chooseLanguage };
  }
  const [first, second] = document.querySelectorAll("video");

  // By itself, it takes a refused connection for a fault of CORS, and gives up.
  const errorRetry = { maxNumRetry: Infinity, retryDelayMs: 500, maxRetryDelayMs: 500, shouldRetry: () => true };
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

/** The colors that each has shown so far. A fault comes along, so that a wait which fails names it. */
export async function shown(page: Page) {
  const viewers = await page.evaluate(() => window.viewers.map(({ pixels, faults }) => ({ pixels, faults })));
  return viewers.map(({ pixels, faults }) => {
    // After a stall, hls.js may go back a few seconds.
    const inOrder = pixels.toSorted((a, b) => a.time - b.time);
    const colors = inOrder.map(({ rgb }) => colorName(rgb.map((level) => level / 255)));
    return [...colors.filter((name, index) => name !== colors[index - 1]), ...faults].join(" ");
  });
}
