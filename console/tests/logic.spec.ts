// Seeded properties of the parts that need no browser.

import { expect, test } from "@playwright/test";

import { difference, numberFrom } from "../src/form/values";
import { type Grip, LEAST_SIZE, guidesFor, land } from "../src/views/live/snapping";
import { leavesAirAlone, moved } from "../src/views/rundown/order";

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const below = (count: number) => Math.floor(random() * count);
test.beforeEach(() => void (seed = 1));

test("a drag keeps the edges that are not held, and a corner keeps the shape", () => {
  for (let round = 0; round < 500; round++) {
    const from = { x: random(), y: random(), width: 0.05 + random(), height: 0.05 + random() };
    const grip = [below(3) - 1, below(3) - 1] as Grip;
    const { rect } = land(from, grip, [random() * 2 - 1, random() * 2 - 1], guidesFor([]), [0.01, 0.01]);
    const kept = ({ x, y, width, height }: typeof from) =>
      grip[0] || grip[1]
        ? [grip[0] < 0 ? x + width : x, grip[1] < 0 ? y + height : y, grip[0] ? 0 : width, grip[1] ? 0 : height]
        : [width, height];
    expect(kept(rect)).toEqual(kept(from).map((length) => expect.closeTo(length, 4)));
    expect(Math.min(rect.width, rect.height)).toBeGreaterThanOrEqual(LEAST_SIZE);
    if (grip[0] && grip[1]) expect(rect.width / from.width).toBeCloseTo(rect.height / from.height, 3);
  }
});

test("a move that is allowed loses no event, and keeps all that leads up to the one on air", () => {
  let allowed = 0;
  for (let round = 0; round < 1000; round++) {
    const events = Array.from({ length: 7 }, (_, id) => ({
      id: `${id}`,
      source: { type: "bars" as const },
      start: !id || !below(4) ? `at ${id}` : undefined,
    }));
    const [onAir, from, before] = [`${below(9)}`, below(7), below(8)];
    if (events[from].start || !leavesAirAlone(events, onAir, from) || !leavesAirAlone(events, onAir, before)) continue;
    allowed++;
    const after = moved(events, from, before);
    const leadUp = (list: typeof after) => {
      const head = list.slice(0, list.findIndex(({ id }) => id === onAir) + 1);
      return head.slice(head.findLastIndex(({ start }) => start));
    };
    expect(leadUp(after)).toEqual(leadUp(events));
    expect(after.map(({ id }) => id).sort()).toEqual(events.map(({ id }) => id));
    expect(after.flatMap(({ start }) => start ?? [])).toEqual(events.flatMap(({ start }) => start ?? []));
    if (before !== from) expect(after[after.findIndex(({ id }) => id === `${from}`) + 1]?.id).toBe(events[before]?.id);
  }
  expect(allowed).toBeGreaterThan(200);
});

test("a patch holds only what changed, and an object of another type whole", () => {
  const before = { rect: { x: 0, y: 1 }, key: { type: "luma", softness: 1 }, pan: 1, map: [0, 1] };
  const after = { rect: { x: 2, y: 1 }, key: { type: "chroma", softness: 1 }, pan: undefined, map: [0, 1] };
  expect(difference(before, after)).toEqual({ rect: { x: 2 }, key: { type: "chroma", softness: 1 }, pan: null });
});

test("a number is read as it is typed, or not at all", () => {
  expect(["0,5", "−6", " ", "6,000", "1e999", "loud"].map(numberFrom)).toEqual([
    0.5,
    -6,
    undefined,
    "6,000",
    "1e999",
    "loud",
  ]);
});
