// How a channel is doing, in badges and figures that several views show.

import type { JSX } from "preact";

import type { LiveChannel } from "../api/live";
import type { Channel, Layer, Output, Schemas } from "../api/types";
import { isScheduled, layersOf, playing, progressOf } from "../onair";
import { Badge, type Tone } from "../ui/parts";
import { count, length, sentence } from "../words";

const LAYER_TONES: Record<Schemas["LayerState"], Tone> = {
  empty: "plain",
  playing: "air",
  paused: "warning",
  ended: "plain",
  connecting: "warning",
  lost: "fault",
  failed: "fault",
};
const OUTPUT_TONES: Record<Schemas["OutputState"], Tone> = {
  running: "good",
  connecting: "warning",
  failed: "fault",
  standby: "plain",
};
const ENDING_S = 10;

export function LayerState({ layer: { status } }: { layer: Layer }): JSX.Element {
  return (
    <Badge tone={LAYER_TONES[status.state]} title={status.error}>
      {status.state === "playing" ? "On air" : sentence(status.state)}
    </Badge>
  );
}

export function OutputState({ output: { name, status }, named }: { output: Output; named?: boolean }): JSX.Element {
  const state = sentence(status.state);
  return (
    <Badge tone={OUTPUT_TONES[status.state]} title={status.error ?? state}>
      {!named ? state : status.state === "running" ? name : `${name} ${status.state}`}
    </Badge>
  );
}

export function Alarms({ channel }: { channel: Channel }): JSX.Element {
  const { alarms, error, late_frames, schedule } = channel.status;
  return (
    <>
      {error && (
        <Badge tone="fault" title={error}>
          Fault
        </Badge>
      )}
      {alarms.map((alarm) => (
        <Badge tone="fault">{sentence(alarm)}</Badge>
      ))}
      {layersOf(channel)
        .filter(({ status }) => LAYER_TONES[status.state] === "fault")
        .map(({ number, status }) => (
          <Badge tone="fault" title={status.error}>
            Layer {number} {status.state}
          </Badge>
        ))}
      {schedule && schedule.mode !== "auto" && <Badge tone="warning">{sentence(schedule.mode)}</Badge>}
      {late_frames > 0 && <Badge tone="plain">{count(late_frames, "late frame")}</Badge>}
      {channel.clock === "manual" && <Badge tone="plain">Manual clock</Badge>}
    </>
  );
}

export function TimeLeft({ channel, layer }: { channel: LiveChannel; layer: Layer }): JSX.Element {
  const [progress, source] = [progressOf(channel, layer), playing(layer)];
  const loops = source?.type === "file" && source.loop && !isScheduled(channel, layer);
  const isEnding = progress && progress.left <= ENDING_S && !loops && layer.status.state === "playing";
  return (
    <span class={isEnding ? "figure left ending" : "figure left"} title={progress ? "Time left" : undefined}>
      {loops && <small>LOOP </small>}
      {progress && `−${length(Math.ceil(progress.left))}`}
    </span>
  );
}
