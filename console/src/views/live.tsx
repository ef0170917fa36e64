// The desk: preview and program above the layers, with an inspector and the media beside them.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import type { LiveChannel } from "../api/live";
import { mayOperate } from "../api/session";
import { freeLayer, mainLayer } from "../onair";
import { perform, tell } from "../ui/hooks";
import { Empty, Toggle } from "../ui/parts";
import { Cameras } from "./live/cameras";
import { cueFile } from "./live/cue";
import { Inspector } from "./live/inspector";
import { Master } from "./live/master";
import { Preview } from "./live/preview";
import { Program } from "./live/program";
import { selectedOn } from "./live/selection";
import { Stack } from "./live/stack";
import { Bin } from "./media/bin";

export function Live({ channel }: { channel: LiveChannel }): JSX.Element {
  const selection = selectedOn(channel.name);
  const selected = selection.value ?? mainLayer(channel)?.number ?? freeLayer(channel);
  const select = (number: number): void => void (selection.value = number);
  useLayoutEffect(() => select(selected), [channel.name]);
  const [side, setSide] = useState<"inspector" | "media" | "cameras">(mainLayer(channel) ? "inspector" : "media");
  const layer = channel.layers[selected];
  return (
    <div class="with-side">
      <div class="desk">
        <div class="monitors">
          <Preview channel={channel} number={selected} />
          <Program channel={channel} layer={layer} select={select} />
          <Master channel={channel} />
        </div>
        <Stack channel={channel} selected={selected} select={select} />
      </div>
      {mayOperate.value && (
        <aside class="panel side" aria-label="Inspector and media">
          <div class="tabs">
            <Toggle class="tab" isOn={side === "inspector"} set={() => setSide("inspector")} shortcut="I">
              Inspector
            </Toggle>
            <Toggle class="tab" isOn={side === "media"} set={() => setSide("media")} shortcut="B">
              Media bin
            </Toggle>
            <Toggle class="tab" isOn={side === "cameras"} set={() => setSide("cameras")} shortcut="G">
              Cameras
            </Toggle>
          </div>
          {side === "cameras" ? (
            <Cameras channel={channel.name} layer={selected} />
          ) : side === "media" ? (
            <Bin verb="Cue" onPick={(path) => void perform(cueFile(channel, selected, path)).then(tell)} />
          ) : layer ? (
            <Inspector key={selected} channel={channel} layer={layer} />
          ) : (
            <Empty title="No layer is selected" />
          )}
        </aside>
      )}
    </div>
  );
}
