// Replays from the keyboard: the cameras, the marks, and the speed of what is on air.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { CHANNEL, type Call, HIGHLIGHT, LAYER, call } from "../api/call";
import { send } from "../api/client";
import { type LiveChannel, channels, galleryChanges } from "../api/live";
import { mayOperate } from "../api/session";
import type { Source } from "../api/types";
import { freeLayer, layersOf } from "../onair";
import { Action } from "../ui/action";
import { perform, tell, useRead } from "../ui/hooks";
import { Clipped, Empty, Toggle } from "../ui/parts";
import { Picture } from "../ui/picture";
import { Slider } from "../ui/slider";
import { length } from "../words";
import { Master } from "./live/master";
import { ProgramMonitor } from "./live/program";
import { Highlights } from "./replay/highlights";

const CAMERA_KEYS = "ZXCVB";
const SPEEDS = [
  ["J", -1, "Backward"],
  ["Q", 0.25, "25 %"],
  ["W", 0.5, "50 %"],
  ["E", 0.75, "75 %"],
  ["L", 1, "100 %"],
] as const;

interface Camera {
  channel: string;
  output: string;
}

function cameras(): (Camera & { label: string; kept_s: number })[] {
  return (channels.value ?? []).flatMap(({ name: channel, outputs }) =>
    Object.values(outputs)
      .filter(({ type }) => type === "replay")
      .map(({ name: output, status: { kept } }, _, all) => ({
        channel,
        output,
        label: all.length > 1 ? `${channel} ${output}` : channel,
        kept_s: kept ? (Date.parse(kept.until) - Date.parse(kept.from)) / 1000 : 0,
      })),
  );
}

function NumberField({
  label,
  value,
  set,
}: {
  label: string;
  value: number;
  set: (value: number) => void;
}): JSX.Element {
  return (
    <label class="line">
      <span class="dim">{label}</span>
      <input
        class="short"
        type="number"
        min={1}
        value={value}
        onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
        onChange={({ currentTarget }) => set(currentTarget.valueAsNumber || value)}
      />
    </label>
  );
}

export function Replay({ channel }: { channel: LiveChannel }): JSX.Element {
  const [wanted, want] = useState<Camera>();
  const [back_s, setBack] = useState(6);
  const [firstSpeed, setFirstSpeed] = useState(1);
  const [ownLayer, setLayer] = useState<number>();
  const [followsMotion, setFollowsMotion] = useState(false);
  const { value: highlights = [] } = useRead(
    (signal) => send(call("get", `${CHANNEL}/highlights`, { channel: channel.name }), signal),
    [channel.name, galleryChanges(channel.name).value],
  );

  const layer = layersOf(channel).findLast(
    ({ number, source }) => source?.type === "replay" && number === (ownLayer ?? number),
  );
  const onAir = layer?.source?.type === "replay" ? layer.source : undefined;
  const at = { channel: channel.name, layer: layer?.number ?? ownLayer ?? freeLayer(channel) };
  const [all, shown, speed] = [cameras(), onAir ?? wanted, onAir?.speed ?? firstSpeed];
  const chosen = all.find((it) => it.channel === shown?.channel && it.output === (shown.output ?? it.output)) ?? all[0];
  if (!chosen) {
    return (
      <Empty title="No channel keeps a replay buffer">
        <p>Give each camera a channel of its own, and add a Replay output to it.</p>
      </Empty>
    );
  }

  const camera = { channel: chosen.channel, output: chosen.output };
  const change = (source: object): Call => call("patch", LAYER, at, { source });
  const play = (source: object): Call =>
    call("put", LAYER, at, {
      source: { ...source, speed: firstSpeed, on_end: "clear", ...(followsMotion && { retime: "motion" }) } as Source,
    });
  const [latest, isPaused] = [highlights.at(-1), layer?.status.state === "paused"];
  const isOpen = latest?.source.type === "replay" && !latest.source.until;

  function chooseCamera({ channel, output }: Camera): void {
    want({ channel, output });
    if (onAir) void perform(change({ channel, output })).then(tell);
  }
  async function chooseSpeed(speed: number): Promise<void> {
    // A replay that began backward would end at once.
    if (speed > 0) setFirstSpeed(speed);
    if (!onAir) return;
    tell((await perform(change({ speed }))) ?? (isPaused ? await perform(call("post", `${LAYER}/resume`, at)) : null));
  }

  const behind_s = layer?.status.replay?.behind_s;
  return (
    <div class="desk gallery">
      <div class="monitors">
        <section class="monitor panel" aria-label="Camera">
          <header>
            <h2>Camera</h2>
            <Clipped class="grow">{chosen.label}</Clipped>
            <span class="figure dim">{length(Math.floor(chosen.kept_s))} kept</span>
          </header>
          <Picture
            path={call("get", `${CHANNEL}/preview.jpg`, { channel: chosen.channel, query: { height: 360 } }).path}
            label="The camera, live"
            rate={12}
            placeholder="No picture"
          />
        </section>
        <ProgramMonitor
          channel={channel}
          title={behind_s == null ? "" : `Replay, ${behind_s.toFixed(1)} s behind`}
          layer={layer}
        />
        <Master channel={channel} />
      </div>
      {mayOperate.value && (
        <section class="panel" aria-label="Replay">
          <header>
            <h2 class="grow">Replay</h2>
            <NumberField label="Seconds" value={back_s} set={setBack} />
            <NumberField label="Layer" value={at.layer} set={setLayer} />
            <Toggle isOn={followsMotion} set={setFollowsMotion} shortcut="F">
              Follow motion
            </Toggle>
          </header>
          <div class="key-row" role="group" aria-label="Cameras">
            <h3>Camera</h3>
            {all.map((each, index) => (
              <Toggle
                key={each.label}
                isOn={each === chosen}
                set={() => chooseCamera(each)}
                shortcut={CAMERA_KEYS[index]}
              >
                {each.label}
              </Toggle>
            ))}
          </div>
          <div class="key-row" role="group" aria-label="Marks">
            <h3>Mark</h3>
            <Action call={call("post", `${CHANNEL}/highlights`, at, camera)} shortcut="I">
              Mark in
            </Action>
            <Action
              call={call("post", `${HIGHLIGHT}/out`, { ...at, highlight: latest?.name ?? "" })}
              shortcut="O"
              disabled={!isOpen}
            >
              Mark out
            </Action>
            <Action call={call("post", `${CHANNEL}/highlights`, at, { ...camera, back_s, out: true })} shortcut="M">
              Mark the last {back_s} s
            </Action>
          </div>
          <div class="key-row" role="group" aria-label="Play">
            <h3>Play</h3>
            <Action call={play({ type: "replay", ...camera, back_s })} shortcut="R">
              Play the last {back_s} s
            </Action>
            <Action call={play({ ...latest?.source })} shortcut="P" disabled={!latest}>
              Play the last highlight
            </Action>
            <Action call={call("post", `${LAYER}/jog`, at, { frames: -1 })} shortcut="," disabled={!onAir}>
              Step back
            </Action>
            <Action
              call={call("post", isPaused ? `${LAYER}/resume` : `${LAYER}/pause`, at)}
              shortcut="K"
              disabled={!onAir}
            >
              {isPaused ? "Resume" : "Pause"}
            </Action>
            <Action call={call("post", `${LAYER}/jog`, at, { frames: 1 })} shortcut="." disabled={!onAir}>
              Step on
            </Action>
            <Action class="take" call={call("delete", LAYER, at)} shortcut="T" disabled={!onAir}>
              Back to live
            </Action>
          </div>
          <div class="key-row" role="group" aria-label="Speeds">
            <h3>Speed</h3>
            {SPEEDS.map(([key, each, label]) => (
              <Toggle isOn={each === speed} set={() => void chooseSpeed(each)} shortcut={key}>
                {label}
              </Toggle>
            ))}
            {onAir && (
              <Slider
                class="line grow"
                label="Speed"
                title="Double-click to stand still"
                min={-2}
                max={2}
                step={0.05}
                value={speed}
                wording={(speed) => `${Math.round(speed * 100)} %`}
                set={(speed) => change({ speed })}
              />
            )}
          </div>
        </section>
      )}
      <Highlights channel={channel.name} highlights={highlights} play={play} />
    </div>
  );
}
