// Values, as an operator reads them.

import type { Item, Schemas, Source } from "./api/types";

const two = (number: number): string => String(number).padStart(2, "0");

/** Like 4:05 or 1:04:05. */
export function length(seconds: number): string {
  const whole = Math.max(0, Math.round(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

/** In the browser's time zone, as all times are. */
export function timeOfDay(at: Date | number | string): string {
  const date = new Date(at);
  return `${two(date.getHours())}:${two(date.getMinutes())}:${two(date.getSeconds())}`;
}

export function isoDay(at: Date | number | string): string {
  const date = new Date(at);
  return `${date.getFullYear()}-${two(date.getMonth() + 1)}-${two(date.getDate())}`;
}

const DAY = new Intl.DateTimeFormat("en", { month: "short", day: "numeric" });

/** With its day, unless that is today. */
export function instant(at: number | string, today: number): string {
  return isoDay(at) === isoDay(today) ? timeOfDay(at) : `${DAY.format(new Date(at))} ${timeOfDay(at)}`;
}

function scaled(value: number, unit: string): string {
  const step = Math.min(4, Math.max(0, Math.floor(Math.log10(value) / 3)));
  return `${(value / 1000 ** step).toFixed(step > 1 ? 1 : 0)} ${["", "k", "M", "G", "T"][step]}${unit}`;
}

export const bitRate = (bitsASecond: number): string => scaled(bitsASecond, "bit/s");
export const size = (bytes: number): string => scaled(bytes, "B");

/** Below −70, loudness is not defined and nothing is heard. */
export function decibels(value: number | undefined): string {
  return value === undefined || value <= -70 ? "−∞" : value.toFixed(1).replace("-", "−");
}

export function count(number: number, thing: string): string {
  return `${number.toLocaleString("en")} ${thing}${number === 1 ? "" : "s"}`;
}

/** By the API's name for each, which is its letters and digits in lower case. */
const SPELLINGS = new Map(
  `AAC AC-3 AMCP API ATSC AV1 BT.601 BT.709 BT.2020 CSV DNxHR DVB FEC FFV1 fMP4 GPU H.264 HEVC HLG HLS HQ HQX HTML ID JSON
   LB LT LUT M3U MP2 MPEG-2 NDI NVENC OGraf OMT OSC P3 PCM PID PMT PQ ProRes QSV RTMP SCTE-35 SDR SQ SRT TS TSL UDP URL VAAPI WHIP XML XMLTV YCgCo`
    .split(/\s+/)
    .map((word) => [word.toLowerCase().replace(/\W/g, ""), word]),
);

/** `corner_radius` becomes "Corner radius". */
export function sentence(name: string): string {
  const spelled = (word: string, place: number): string =>
    SPELLINGS.get(word) ?? (place === 0 ? word.replace(/^./, (first) => first.toUpperCase()) : word);
  return name.split("_").map(spelled).join(" ");
}

const UNITS = { px_s: "px/s", px: "px", s: "s", ms: "ms", db: "dB", hz: "Hz", deg: "°", lufs: "LUFS", mb: "MB" };

/** A field's name ends in its unit, unless it is a bit rate. */
export function unitOf(name: string): { stem: string; unit?: string } {
  if (/(bit|mux_)rate$/.test(name)) return { stem: name, unit: "bit/s" };
  if (name === "hz") return { stem: "frequency", unit: "Hz" };
  const [ending, unit] = Object.entries(UNITS).find(([ending]) => name.endsWith(`_${ending}`)) ?? [];
  return { stem: ending ? name.slice(0, -ending.length - 1) : name, unit };
}

/** As it can be typed. */
export function formatText(format: Schemas["Format"]): string {
  return typeof format === "string" ? format : `${format.width}×${format.height}p${format.rate}`;
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Without the query of a web address. In a bucket, `?` is part of the name. */
function remoteName(url: string): string {
  return fileName(/^s3:/i.test(url) ? url : url.replace(/[?#].*/, "")) || url;
}

/** Like "Harbor · S2 E5 · The storm". */
export function episodeName({ series, season, episode, title }: Partial<Schemas["FileFacts"]>): string {
  const number = [season && `S${season}`, episode && `E${episode}`].filter(Boolean).join(" ");
  return [series, number, title !== series && title].filter(Boolean).join(" · ");
}

export function sourceName(source: Source | Item | null | undefined): string {
  switch (source?.type) {
    case undefined:
      return "Empty";
    case "file":
      return source.url ? remoteName(source.url) : fileName(source.path ?? "");
    case "stream":
      return source.url;
    case "html":
      return source.path ? fileName(source.path) : (source.url ?? "Page");
    case "color":
      return `Color ${source.color}`;
    case "text":
      return source.text || sentence(source.value?.type ?? "text");
    case "route":
      return `Channel ${source.channel}${source.layer == null ? "" : `, layer ${source.layer}`}${source.bus ? `, bus ${source.bus}` : ""}${(source.delay_s ?? 0) >= 1 ? `, ${length(source.delay_s!)} later` : ""}`;
    case "whip":
      return source.name;
    case "omt":
    case "ndi":
      return source.name ?? source.address ?? "";
    case "replay":
      return `Replay of ${source.channel}`;
    case "playlist":
      return source.watch ? `Folder ${source.watch}` : `Playlist of ${source.items?.length ?? 0}`;
    default:
      return sentence(source!.type);
  }
}

export function itemName(item: Source | Item): string {
  return ("title" in item && item.title) || sourceName(item);
}
