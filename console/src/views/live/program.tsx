// What is on air, and the selected layer's transport.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { CHANNEL, LAYER, call } from "../../api/call";
import { type LiveChannel, lostSince } from "../../api/live";
import { mayOperate } from "../../api/session";
import { soundLagMs } from "../../api/sound";
import type { Layer } from "../../api/types";
import { isScheduled, layersOf, progressOf, titleOf } from "../../onair";
import { Action } from "../../ui/action";
import { useSteering } from "../../ui/hooks";
import { useListening } from "../../ui/listening";
import { useLiveVideo } from "../../ui/live-video";
import { Clipped, Toggle } from "../../ui/parts";
import { Picture } from "../../ui/picture";
import { length } from "../../words";
import { TimeLeft } from "../health";
import { Arrange, SafeAreas, frameOf } from "./arrange";

interface Props {
  channel: LiveChannel;
  layer: Layer | undefined;
}

function Scrubber({ channel, layer }: Props): JSX.Element {
  const progress = layer ? progressOf(channel, layer) : null;
  const [position, seek] = useSteering(progress?.position ?? 0, (position_s) =>
    call("post", `${LAYER}/seek`, { channel: channel.name, layer: layer!.number }, { position_s }),
  );
  // A playing clip jumps once, on release, so that viewers do not see it stutter.
  const [aimed, setAimed] = useState<number | null>(null);
  useEffect(() => setAimed(null), [lostSince.value]);
  const isPaused = layer?.status.state === "paused";
  return (
    <div class="line">
      <span class="figure dim">{progress ? length(Math.floor(aimed ?? position)) : "–:––"}</span>
      <input
        class="grow"
        type="range"
        aria-label="Position"
        aria-valuetext={length(position)}
        min={progress?.from ?? 0}
        max={progress?.to ?? 1}
        step="any"
        value={aimed ?? position}
        disabled={!progress || isScheduled(channel, layer!)}
        onInput={({ currentTarget }) => (isPaused ? seek : setAimed)(currentTarget.valueAsNumber)}
        onChange={() => {
          if (aimed !== null) seek(aimed);
          setAimed(null);
        }}
        onBlur={() => setAimed(null)}
      />
      <span class="figure dim">{progress ? length(progress.to) : "–:––"}</span>
    </div>
  );
}

function Transport({ channel, layer }: Props): JSX.Element {
  const at = { channel: channel.name, layer: layer?.number ?? 0 };
  const [source, isPaused] = [layer?.source, layer?.status.state === "paused"];
  const loops = source?.type === "file" || source?.type === "playlist" ? Boolean(source.loop) : undefined;
  return (
    <>
      <Action
        class="steady"
        call={call("post", isPaused ? `${LAYER}/resume` : `${LAYER}/pause`, at)}
        shortcut="P"
        disabled={!source || (!isPaused && layer?.status.state !== "playing")}
      >
        {isPaused ? "Resume" : "Pause"}
      </Action>
      <Action
        call={call("patch", LAYER, at, { source: { loop: !loops } })}
        shortcut="L"
        pressed={Boolean(loops)}
        disabled={loops === undefined}
      >
        Loop
      </Action>
    </>
  );
}

interface PictureProps {
  channel: LiveChannel;
  isListening?: boolean;
  onDisplaced?: () => void;
}

/** Over WebRTC where that connects, and otherwise as pictures, with `sound.wav` for its sound. */
export function ProgramPicture({ channel, isListening, onDisplaced = () => {} }: PictureProps): JSX.Element {
  const [at, height] = [{ channel: channel.name }, innerWidth * devicePixelRatio > 2000 ? 540 : 360];
  // On the manual clock, frames are too far apart for a stream.
  const stream = useLiveVideo(channel.clock === "manual" || lostSince.value ? null : channel.name, height);
  useListening(isListening && !stream ? call("get", `${CHANNEL}/sound.wav`, at) : null, onDisplaced);
  if (stream) {
    return (
      <div class="picture">
        <video aria-label="What is on air" srcObject={stream} muted={!isListening} autoplay playsinline />
      </div>
    );
  }
  const { path } = call("get", `${CHANNEL}/preview.jpg`, { ...at, query: { height } });
  return (
    <Picture
      path={path}
      label="What is on air"
      rate={25}
      urgent
      delayMs={isListening ? soundLagMs : undefined}
      placeholder="No picture"
    />
  );
}

/** For the views that have controls of their own. */
export function ProgramMonitor({ channel, layer, title }: Props & { title: string }): JSX.Element {
  return (
    <section class="monitor panel on-air" aria-label="Program">
      <header>
        <h2>Program</h2>
        <Clipped class="grow">{title}</Clipped>
        {layer && <TimeLeft channel={channel} layer={layer} />}
      </header>
      <div class="stage">
        <ProgramPicture channel={channel} />
      </div>
    </section>
  );
}

export function Program({ channel, layer, select }: Props & { select: (layer: number) => void }): JSX.Element {
  const [isListening, setListening] = useState(false);

  const [isArranging, setArranging] = useState(false);
  const [showsSafeAreas, setSafeAreas] = useState(false);

  return (
    <section class="monitor panel on-air" aria-label="Program">
      <header>
        <h2>Program</h2>
        {layer && <span class="dim figure">Layer {layer.number}</span>}
        <Clipped class="grow">{layer ? titleOf(channel, layer) : ""}</Clipped>
        {layer && <TimeLeft channel={channel} layer={layer} />}
      </header>
      <div class="stage">
        <ProgramPicture channel={channel} isListening={isListening} onDisplaced={() => setListening(false)} />
        <div class="frame" style={frameOf(channel)}>
          {(showsSafeAreas || isArranging) && <SafeAreas />}
          {isArranging && !lostSince.value && (
            <Arrange
              layers={layersOf(channel)}
              placing={(layer, rect) => call("patch", LAYER, { channel: channel.name, layer }, { rect })}
              selected={layer?.number}
              select={select}
            />
          )}
        </div>
      </div>
      <div class="controls">
        {mayOperate.value && <Scrubber key={layer?.number} channel={channel} layer={layer} />}
        <div class="line wraps">
          <Transport channel={channel} layer={layer} />
          <span class="grow" />
          {mayOperate.value && (
            <Toggle isOn={isArranging} set={setArranging} shortcut="A">
              Arrange
            </Toggle>
          )}
          <Toggle isOn={showsSafeAreas} set={setSafeAreas} shortcut="S">
            Safe
          </Toggle>
          <Toggle isOn={isListening} set={setListening} shortcut="H">
            Listen
          </Toggle>
        </div>
      </div>
    </section>
  );
}
