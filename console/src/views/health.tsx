// How a channel is doing, in badges and figures that several views show.

import type { JSX } from "preact";

import type { LiveChannel } from "../api/live";
import type { Channel, Layer, Output, Schemas } from "../api/types";
import { isScheduled, layersOf, pageOf, playing, progressOf } from "../onair";
import { Badge, Clipped, type Tone } from "../ui/parts";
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
  disabled: "plain",
};
/** With what the name alone does not say. */
const ALARMS: Partial<Record<Schemas["Alarm"], { tone: Tone; title: string }>> = {
  missing_media: { tone: "fault", title: "A file that is due within two hours cannot be played" },
  stand_in: { tone: "fault", title: "Filler is on air in place of an event" },
  schedule_ending: { tone: "warning", title: "The schedule runs out within a day" },
};
const ENDING_S = 10;

type Status = Schemas["SourceStatus"];

/** A listener that nobody has called is not at fault. */
export function isWaiting({ state, feed }: Status): boolean {
  return Boolean(feed?.waiting_for_caller) && (state === "connecting" || state === "lost");
}

export function troubleOf(status: Status): string | undefined {
  return isWaiting(status) ? undefined : (status.error ?? undefined);
}

/** What is shown in a feed's place. */
function standIn({ feed }: Status): string | undefined {
  return feed?.showing_fallback ? "fallback" : feed?.using_backup ? "backup" : undefined;
}

export function SourceState({ status }: { status: Status }): JSX.Element {
  if (isWaiting(status)) return <Badge tone="plain">Waiting for a caller</Badge>;
  return (
    <Badge tone={status.error ? "fault" : LAYER_TONES[status.state]} title={status.error}>
      {status.state === "playing" ? "Fault" : sentence(status.state)}
    </Badge>
  );
}

export function LayerState({ channel, layer }: { channel: Channel; layer: Layer }): JSX.Element {
  if (layer.hide_in_breaks && channel.status.schedule?.in_break && layer.status.state === "playing")
    return <Badge tone="plain">Off for the break</Badge>;
  const [{ status }, instead, isStopped] = [layer, standIn(layer.status), pageOf(layer)?.playing === false];
  return (
    <>
      {status.state !== "playing" ? (
        <SourceState status={status} />
      ) : (
        !instead && <Badge tone={isStopped ? "plain" : "air"}>{isStopped ? "Stopped" : "On air"}</Badge>
      )}
      {instead && <Badge tone="warning">{sentence(instead)} on air</Badge>}
    </>
  );
}

export function OutputState({ output: { name, status }, named }: { output: Output; named?: boolean }): JSX.Element {
  const state = status.waiting_for_caller ? "waiting" : status.state;
  const error = status.error ?? status.push?.error;
  const detail = status.waiting_for_caller ? "Waiting for a caller" : (error ?? sentence(state));
  const tone = state === "waiting" ? "plain" : state === "running" && error ? "warning" : OUTPUT_TONES[state];
  const title = named ? `${name}: ${detail}` : detail;
  return (
    <Badge tone={tone} title={title}>
      {named ? <Clipped title={title}>{name}</Clipped> : sentence(state)}
      {named && state !== "running" && <>&nbsp;{state}</>}
    </Badge>
  );
}

function LayerAlarm({ layer: { number, status } }: { layer: Layer }): JSX.Element | null {
  const [isFaulty, instead] = [LAYER_TONES[status.state] === "fault" && !isWaiting(status), standIn(status)];
  if (!isFaulty && !instead && !isWaiting(status)) return null;
  const state = isFaulty ? ` ${status.state}` : isWaiting(status) ? " waiting" : "";
  return (
    <Badge tone={isFaulty ? "fault" : instead ? "warning" : "plain"} title={troubleOf(status)}>
      Layer {number}
      {state}
      {instead && `: ${instead} on air`}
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
        <Badge tone="fault" {...ALARMS[alarm]}>
          {sentence(alarm)}
        </Badge>
      ))}
      {layersOf(channel).map((layer) => (
        <LayerAlarm layer={layer} />
      ))}
      {schedule && schedule.mode !== "auto" && <Badge tone="warning">{sentence(schedule.mode)}</Badge>}
      {schedule?.in_break && <Badge tone="plain">In a break</Badge>}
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
