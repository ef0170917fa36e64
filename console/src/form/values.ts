// JSON values, as forms handle them.

import { type Doc, isDoc } from "../api/types";

/** The merge patch from one document to another. An object whose `type` changes is sent whole, as the API takes it. */
export function difference(before: Doc, after: Doc): Doc {
  const patch: Doc = {};
  for (const name of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [old, now] = [before[name] ?? null, after[name] ?? null];
    if (JSON.stringify(old) === JSON.stringify(now)) continue;
    patch[name] = isDoc(old) && isDoc(now) && old.type === now.type ? difference(old, now) : now;
  }
  return patch;
}

/** What is no number stays text, so that the server refuses it and says why. */
export function numberFrom(text: string): number | string | undefined {
  if (!text.trim()) return undefined;
  // A comma before three digits may be a thousands mark, so that is not guessed at.
  const number = Number(text.replace("−", "-").replace(/,(?!\d{3}\b)/, "."));
  return Number.isFinite(number) ? number : text;
}

/** For fields that take several kinds of value, such as a name or a list of numbers. */
export function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text.trim() ? text : undefined;
  }
}

export function asText(value: unknown): string {
  if (typeof value === "number") return String(Number(value.toPrecision(12)));
  return typeof value === "string" ? value : value == null ? "" : JSON.stringify(value);
}

/** Whether a fault's field is this one, or a part of it. */
export function isWithin(field: string, path: string): boolean {
  return path === "" || field === path || field.startsWith(`${path}.`) || field.startsWith(`${path}[`);
}
