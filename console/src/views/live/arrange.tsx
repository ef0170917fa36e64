// Moving and resizing layers on a picture. It may act on air, so it has to be switched on.

import type { JSX, TargetedPointerEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Call } from "../../api/call";
import type { Channel, Rect, Schemas } from "../../api/types";
import { aspectOf } from "../../onair";
import { useSteering } from "../../ui/hooks";
import { isTyping } from "../../ui/shortcuts";
import { ACTION_SAFE, GRAPHICS_SAFE, type Grip, type Landing, guidesFor, land } from "./snapping";

const SNAP_PX = 6;
/** A click that only selects must not move anything. */
const SLACK_PX = 3;
const NUDGE = 0.001;
const HANDLES: Record<string, Grip> = {
  nw: [-1, -1],
  n: [0, -1],
  ne: [1, -1],
  e: [1, 0],
  se: [1, 1],
  s: [0, 1],
  sw: [-1, 1],
  w: [-1, 0],
};
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

type Layer = Pick<Schemas["LayerReport"], "number" | "rect">;

const percent = (fraction: number): string => `${fraction * 100}%`;
const rectOf = (layer: Layer): Rect => ({ x: 0, y: 0, width: 1, height: 1, ...layer.rect });
const areaOf = (layer: Layer): number => rectOf(layer).width * rectOf(layer).height;

/** The picture is fitted into 16:9, and what is drawn over it must lie where it does. */
export function frameOf(channel: Channel): { width: string; height: string } {
  const shape = aspectOf(channel) / (16 / 9);
  return { width: percent(Math.min(1, shape)), height: percent(Math.min(1, 1 / shape)) };
}

export function SafeAreas(): JSX.Element {
  return (
    <>
      <div class="safe" style={{ inset: percent(ACTION_SAFE) }} />
      <div class="safe" style={{ inset: percent(GRAPHICS_SAFE) }} />
    </>
  );
}

interface Props {
  layers: Layer[];
  placing: (layer: number, rect: Rect) => Call;
  selected: number | undefined;
  select: (layer: number) => void;
}

function Box({ layers, placing, layer, selected, select }: Props & { layer: Layer }): JSX.Element {
  const [rect, place] = useSteering(rectOf(layer), (rect) => placing(layer.number, rect));
  const [[snappedX, snappedY], setSnapped] = useState<Landing["snapped"]>([null, null]);
  const drag = useRef<{ from: Rect; grip: Grip; x: number; y: number; hasMoved: boolean } | null>(null);

  function begin(event: TargetedPointerEvent<HTMLElement>): void {
    if (event.button !== 0) return;
    select(layer.number);
    event.currentTarget.setPointerCapture(event.pointerId);
    const grip = HANDLES[(event.target as HTMLElement).dataset.handle ?? ""] ?? [0, 0];
    drag.current = { from: rect, grip, x: event.clientX, y: event.clientY, hasMoved: false };
  }
  function move(event: TargetedPointerEvent<HTMLElement>): void {
    if (!drag.current) return;
    const [across, down] = [event.clientX - drag.current.x, event.clientY - drag.current.y];
    if (!(drag.current.hasMoved ||= Math.hypot(across, down) > SLACK_PX)) return;
    const { width, height } = event.currentTarget.parentElement!.getBoundingClientRect();
    const guides = guidesFor(layers.filter(({ number }) => number !== layer.number).map(rectOf));
    const reach = event.altKey ? 0 : SNAP_PX;
    const landing = land(drag.current.from, drag.current.grip, [across / width, down / height], guides, [
      reach / width,
      reach / height,
    ]);
    setSnapped(landing.snapped);
    place(landing.rect);
  }
  function end(): void {
    drag.current = null;
    setSnapped([null, null]);
  }
  function onKey(event: KeyboardEvent): void {
    if (event.key === "Escape" && drag.current) {
      place(drag.current.from);
      end();
    }
    const [arrow, step] = [ARROWS[event.key], event.shiftKey ? 10 * NUDGE : NUDGE];
    // These have their own use for arrows.
    if (!arrow || isTyping() || (event.target as Element).closest("input, select, dialog")) return;
    event.preventDefault();
    place(land(rect, [0, 0], [arrow[0] * step, arrow[1] * step], [[], []], [0, 0]).rect);
  }

  const [box, isSelected] = [useRef<HTMLDivElement>(null), layer.number === selected];
  useLayoutEffect(() => {
    if (!isSelected) return;
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  // A fader that was used before would otherwise keep the arrows.
  useLayoutEffect(() => {
    if (isSelected && !isTyping()) box.current!.focus({ preventScroll: true });
  }, [isSelected]);
  return (
    <>
      <div
        ref={box}
        class={isSelected ? "box selected" : "box"}
        style={{
          left: percent(rect.x),
          top: percent(rect.y),
          width: percent(rect.width),
          height: percent(rect.height),
        }}
        role="button"
        tabIndex={0}
        aria-label={`Place layer ${layer.number}`}
        onPointerDown={begin}
        onPointerMove={move}
        onLostPointerCapture={end}
        onFocus={() => select(layer.number)}
      >
        <span>{layer.number}</span>
        {isSelected && Object.keys(HANDLES).map((handle) => <i data-handle={handle} />)}
      </div>
      {snappedX !== null && <div class="guide" style={{ left: percent(snappedX), insetBlock: 0 }} />}
      {snappedY !== null && <div class="guide" style={{ top: percent(snappedY), insetInline: 0 }} />}
    </>
  );
}

export function Arrange(props: Props): JSX.Element {
  // One that fills the frame has to be selected first, so that a slip beside an inset does not move the program.
  const layers = props.layers.filter((layer) => layer.number === props.selected || areaOf(layer) < 1);
  // The selected one lies on top, unless it would hide the others.
  const order = (layer: Layer): number => (layer.number !== props.selected ? 1 : areaOf(layer) < 1 ? 2 : 0);
  return (
    <>
      {layers.map((layer) => (
        <div key={layer.number} class="sheet" style={{ zIndex: order(layer) }}>
          <Box {...props} layer={layer} />
        </div>
      ))}
    </>
  );
}
