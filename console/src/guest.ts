// The guest's page: a camera check, and then their session, which begins again whenever it is lost.

import { runSession } from "./api/webrtc";

const LIGHT_EVERY_MS = 250;
const RETRY_MS = 1000;
const LIGHTS: Record<string, string> = { program: "On air", preview: "You are next", off: "Off air" };

const element = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;
const [own, program] = [element<HTMLVideoElement>("own"), element<HTMLVideoElement>("program")];
const choosers = { video: element<HTMLSelectElement>("camera"), audio: element<HTMLSelectElement>("microphone") };
const [button, light] = [element<HTMLButtonElement>("join"), element("light")];
const link = /^#(\/signed\/[\w:-]+\/v1\/channels\/[\w-]+\/guests\/[\w-]+\/links\/\d+)$/.exec(location.hash)?.[1];

let media = new MediaStream();
let peer: RTCPeerConnection | null = null;
/** From Join until Leave. */
let joined: AbortController | null = null;
let isOver = false;

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
const say = (text: string): void => void (isOver || (element("message").textContent = text));

function close(reason: string): void {
  leave();
  say(reason);
  isOver = true;
  media.getTracks().forEach((track) => track.stop());
  element("controls").remove();
  light.hidden = true;
}

let meter: { context: AudioContext; analyser: AnalyserNode } | undefined;

function showLevel(): void {
  if (!meter) return;
  void meter.context.resume();
  const samples = new Float32Array(meter.analyser.fftSize);
  meter.analyser.getFloatTimeDomainData(samples);
  element<HTMLMeterElement>("level").value = 20 * Math.log10(Math.max(1e-3, ...samples));
}

async function openDevices(): Promise<void> {
  // A phone opens only one camera at a time.
  media.getTracks().forEach((track) => track.stop());
  const chosen = ({ value }: HTMLSelectElement): MediaTrackConstraints => (value ? { deviceId: { exact: value } } : {});
  try {
    const hasCamera = (await navigator.mediaDevices.enumerateDevices()).some(({ kind }) => kind === "videoinput");
    media = await navigator.mediaDevices.getUserMedia({
      video: hasCamera && { width: 1280, height: 720, ...chosen(choosers.video) },
      audio: chosen(choosers.audio),
    });
  } catch (error) {
    return say(
      `Your camera or microphone cannot be used. Allow them for this page, and load it again. (${String(error)})`,
    );
  }
  if (isOver) return media.getTracks().forEach((track) => track.stop());
  own.srcObject = media;
  void meter?.context.close();
  const context = new AudioContext();
  meter = {
    context,
    analyser: context.createMediaStreamSource(media).connect(context.createAnalyser()) as AnalyserNode,
  };
  const devices = await navigator.mediaDevices.enumerateDevices();
  for (const track of media.getTracks()) {
    const ofItsKind = devices.filter(({ kind }) => kind === `${track.kind}input`);
    const option = ({ label, deviceId }: MediaDeviceInfo): HTMLOptionElement =>
      new Option(label, deviceId, false, deviceId === track.getSettings().deviceId);
    choosers[track.kind as keyof typeof choosers].replaceChildren(...ofItsKind.map(option));
    await peer
      ?.getTransceivers()
      .find(({ receiver }) => receiver.track.kind === track.kind)
      ?.sender.replaceTrack(track);
  }
  button.disabled = false;
  if (!joined) say("Check your picture and sound, and put on headphones. Nobody sees you until you join.");
}

async function post(body: string): Promise<Response> {
  const response = await fetch(`..${link}`, { method: "POST", headers: { "Content-Type": "application/sdp" }, body });
  if (response.status === 409)
    throw new Error("This link is in use in another window, or by somebody else. Waiting for it…");
  if (!response.ok) throw new Error("The studio cannot take you just now. Trying again…");
  return response;
}

function connect(signal: AbortSignal): Promise<boolean> {
  const current = (peer = new RTCPeerConnection({ bundlePolicy: "max-bundle" }));
  const [video, audio] = ["video", "audio"].map((kind) =>
    current.addTransceiver(media.getTracks().find((track) => track.kind === kind) ?? kind, { streams: [media] }),
  );
  // With RED, each packet of sound also has the one before it, so a loss is not heard.
  const codecs = RTCRtpReceiver.getCapabilities("audio")?.codecs ?? [];
  audio!.setCodecPreferences?.(
    ["audio/red", "audio/opus"].flatMap((type) => codecs.filter(({ mimeType }) => mimeType === type)),
  );
  program.srcObject = new MediaStream([video!.receiver.track, audio!.receiver.track]);
  return runSession(current, {
    post,
    hangUp: (session) => void fetch(`..${session}`, { method: "DELETE", keepalive: true }).catch(() => {}),
    onReceiving: () => say("You are connected. The studio can see and hear you."),
    signal,
  });
}

async function join(): Promise<void> {
  const { signal } = (joined = new AbortController());
  button.textContent = "Leave";
  element("return").hidden = false;
  say("Connecting…");
  while (!signal.aborted) {
    const trouble = await connect(signal).then(
      (hasWorked) =>
        hasWorked
          ? "The connection was lost. Trying again…"
          : "Your network lets no video through to the studio. Trying again…",
      (error: Error) => (error.name === "Error" ? error.message : "The studio cannot be reached. Trying again…"),
    );
    if (!signal.aborted) say(trouble);
    await sleep(RETRY_MS);
  }
}

function leave(): void {
  joined?.abort();
  joined = peer = null;
  button.textContent = "Join";
  element("return").hidden = true;
  say("You have left. Nobody sees or hears you.");
}

async function followLight(): Promise<void> {
  for (; !isOver; await sleep(joined ? LIGHT_EVERY_MS : RETRY_MS)) {
    const response = await fetch(`..${link}`, { cache: "no-store", signal: AbortSignal.timeout(3000) }).catch(
      () => null,
    );
    if (response && [401, 403, 404].includes(response.status))
      return close("This link no longer works. Ask the studio for a new one.");
    const { tally } = ((response?.ok && (await response.json().catch(() => null))) || {}) as { tally?: string };
    // A light that cannot be read must not say that they are off air.
    light.hidden = !joined || !tally;
    if (tally && light.className !== tally) [light.className, light.textContent] = [tally, LIGHTS[tally]!];
  }
}

addEventListener("hashchange", () => location.reload());
if (!link) close("This link is not complete. Copy all of it, or ask the studio for a new one.");
else if (!isSecureContext)
  close("A browser lends its camera only to an https:// address. Ask the studio for such a link.");
else {
  element("controls").addEventListener("change", () => void openDevices());
  element("controls").addEventListener("submit", (event) => {
    event.preventDefault();
    if (joined) leave();
    else void join();
  });
  setInterval(showLevel, 50);
  void followLight();
  void openDevices();
}
