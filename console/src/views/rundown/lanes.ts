// The blocks that the timeline shows between two instants.

import type { LiveChannel } from "../../api/live";
import type { Layer, Schemas } from "../../api/types";
import { progressOf, timeNow, titleOf } from "../../onair";
import { itemName } from "../../words";
import { faultOf, lengthOf } from "./items";
import type { Plan } from "./plan";

/** More would be too thin to see. */
const MOST_BLOCKS = 250;

export interface Block {
  title: string;
  start: number;
  end: number;
  kind: "plain" | "now" | "next" | "gap" | "missing" | "many";
}

/** Joins neighbors that are each too thin. A marked one stays, and its style gives it a least width. */
export function thinned(blocks: Block[], spanMs: number): Block[] {
  const least = spanMs / MOST_BLOCKS;
  const kept: Block[] = [];
  for (const block of blocks) {
    const [last, kind] = [kept.at(-1), block.end - block.start < least && block.kind === "plain" ? "many" : block.kind];
    const joins = last?.kind === kind && block.end - block.start < least && block.start - last.end < least;
    if (joins) last.end = block.end;
    else kept.push({ ...block, kind, title: kind === "many" ? "Short events" : block.title });
  }
  return kept;
}

export function scheduleBlocks(plan: Plan, now: number, from: number, until: number): Block[] {
  const blocks: Block[] = [];
  const gapTitle = plan.schedule.filler ? "Gap: filler" : "Gap";
  let reached = plan.airings[0] ? Math.min(plan.airings[0].start, now) : now;
  for (const { id, title, start, end } of plan.airings) {
    if (start >= until) break;
    // Instants are rounded to frames.
    if (start - reached > 100) blocks.push({ title: gapTitle, start: reached, end: start, kind: "gap" });
    const isMissing = plan.findingsOf.get(id)?.some(({ kind }) => kind === "missing" || kind === "unplayable");
    const isNow =
      id === plan.now?.id && plan.airingsOf.get(id)!.findLast((each) => each.start <= now + 100)?.start === start;
    const isNext = id === plan.next?.id && plan.airingsOf.get(id)!.find((each) => each.start > now)?.start === start;
    blocks.push({ title, start, end, kind: isMissing ? "missing" : isNow ? "now" : isNext ? "next" : "plain" });
    reached = Math.max(reached, end);
  }
  blocks.push({ title: gapTitle, start: reached, end: until, kind: "gap" });
  return blocks.filter(({ start, end }) => end > from && start < until);
}

/** From the item on air, for as long as order and lengths are known. */
export function playlistBlocks(channel: LiveChannel, layer: Layer, until: number): Block[] {
  const [playlist, { item, state }] = [layer.source as Schemas["SourcePlaylist"], layer.status];
  const [items, now, progress] = [playlist.items ?? [], timeNow(channel), progressOf(channel, layer)];
  if (!item || state === "ended") return [];
  const start = progress ? now - (progress.position - progress.from) * 1000 : now;
  let reached = progress ? now + progress.left * 1000 : Infinity;
  const blocks: Block[] = [{ title: titleOf(channel, layer), start, end: reached, kind: "now" }];

  let index = items.findIndex(({ id }) => id === item);
  if (index < 0 || playlist.shuffle) return blocks;
  while (reached < until && blocks.length < 20 * MOST_BLOCKS && (++index < items.length || playlist.loop)) {
    const next = items[index % items.length]!;
    const end = reached + lengthOf(next, playlist) * 1000;
    const isNext = !blocks.some(({ kind }) => kind === "next");
    blocks.push({
      title: itemName(next),
      start: reached,
      end,
      kind: faultOf(next) ? "missing" : isNext ? "next" : "plain",
    });
    reached = end;
  }
  return blocks;
}
