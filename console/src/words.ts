// Values, as an operator reads them.

import type { Item, Source } from "./api/types";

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

const SPELLINGS: Record<string, string> = {
  ...Object.fromEntries(
    "url lut hls html fec ts pid pmt id xml json".split(" ").map((word) => [word, word.toUpperCase()]),
  ),
  scte35: "SCTE-35",
};

/** `corner_radius` becomes "Corner radius". */
export function sentence(name: string): string {
  const words = name.split("_").map((word) => (Object.hasOwn(SPELLINGS, word) ? SPELLINGS[word] : word));
  return words.join(" ").replace(/^./, (first) => first.toUpperCase());
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function sourceName(source: Source | Item | null | undefined): string {
  switch (source?.type) {
    case undefined:
      return "Empty";
    case "file":
      return fileName(source.path);
    case "stream":
      return source.url;
    case "html":
      return source.path ? fileName(source.path) : (source.url ?? "Page");
    case "color":
      return `Color ${source.color}`;
    case "text":
      return source.text || sentence(source.value?.type ?? "text");
    case "route":
      return `Channel ${source.channel}${source.layer == null ? "" : `, layer ${source.layer}`}`;
    case "playlist":
      return source.watch ? `Folder ${source.watch}` : `Playlist of ${source.items?.length ?? 0}`;
    default:
      return sentence(source!.type);
  }
}

export function itemName(item: Source | Item): string {
  return ("title" in item && item.title) || sourceName(item);
}
