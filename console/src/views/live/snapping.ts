// Where a dragged rectangle lands. All lengths are fractions of the channel.

import type { Rect } from "../../api/types";

/** The margins of EBU R 95. */
export const ACTION_SAFE = 0.035;
export const GRAPHICS_SAFE = 0.05;
export const LEAST_SIZE = 0.02;

/** Which edge is held, on each axis: the near one, the far one, or none. With none on both, the whole is moved. */
export type Grip = [Side, Side];
type Side = -1 | 0 | 1;
type Pair<T> = [T, T];

export interface Landing {
  rect: Rect;
  /** The guide that it has snapped to, on each axis. */
  snapped: Pair<number | null>;
}

export function guidesFor(others: Rect[]): Pair<number[]> {
  const fixed = [0, ACTION_SAFE, GRAPHICS_SAFE, 0.5, 1 - GRAPHICS_SAFE, 1 - ACTION_SAFE, 1];
  return [
    [...fixed, ...others.flatMap(({ x, width }) => [x, x + width])],
    [...fixed, ...others.flatMap(({ y, height }) => [y, y + height])],
  ];
}

/** The least shift that puts one of the points on a guide. */
function snap(points: number[], guides: number[], reach: number): { shift: number; guide: number | null } {
  const near = points.flatMap((point) => guides.map((guide) => ({ shift: guide - point, guide })));
  const [nearest] = near
    .filter(({ shift }) => Math.abs(shift) < reach)
    .sort((a, b) => Math.abs(a.shift) - Math.abs(b.shift));
  return nearest ?? { shift: 0, guide: null };
}

/** A corner keeps the shape. */
export function land(
  from: Rect,
  grip: Grip,
  moved: Pair<number>,
  guides: Pair<number[]>,
  reach: Pair<number>,
): Landing {
  const isMove = grip[0] === 0 && grip[1] === 0;
  const along = (axis: 0 | 1, start: number, size: number): { start: number; size: number; guide: number | null } => {
    const [side, by] = [grip[axis], moved[axis]];
    if (!isMove && side === 0) return { start, size, guide: null };
    const held = isMove ? [0, 0.5, 1] : [side > 0 ? 1 : 0];
    const { shift, guide } = snap(
      held.map((part) => start + size * part + by),
      guides[axis],
      reach[axis],
    );
    return isMove ? { start: start + by + shift, size, guide } : { start, size: size + side * (by + shift), guide };
  };
  const [across, down] = [along(0, from.x, from.width), along(1, from.y, from.height)];

  if (grip[0] !== 0 && grip[1] !== 0 && from.width > 0 && from.height > 0) {
    const [leader, length, follower] =
      across.guide === null && down.guide !== null ? [down, from.height, across] : [across, from.width, down];
    const scale = Math.max(leader.size / length, LEAST_SIZE / Math.min(from.width, from.height));
    [across.size, down.size, follower.guide] = [from.width * scale, from.height * scale, null];
  }
  const sized = (side: Side, size: number): number => (side === 0 ? size : Math.max(size, LEAST_SIZE));
  const [width, height] = [sized(grip[0], across.size), sized(grip[1], down.size)];
  const x = grip[0] < 0 ? from.x + from.width - width : across.start;
  const y = grip[1] < 0 ? from.y + from.height - height : down.start;
  const tidy = (length: number): number => Math.round(length * 1e5) / 1e5;
  return {
    rect: { x: tidy(x), y: tidy(y), width: tidy(width), height: tidy(height) },
    snapped: [across.guide, down.guide],
  };
}
