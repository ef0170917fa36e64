// The desk: preview and program above the layers, with an inspector and the media beside them.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { LiveChannel } from "../api/live";
import { mayOperate } from "../api/session";
import { freeLayer, mainLayer } from "../onair";
import { perform, tell } from "../ui/hooks";
import { Toggle } from "../ui/parts";
import { cueFile } from "./live/cue";
import { Inspector } from "./live/inspector";
import { Master } from "./live/master";
import { Preview } from "./live/preview";
import { Program } from "./live/program";
import { Stack } from "./live/stack";
import { Bin } from "./media/bin";

export function Live({ channel }: { channel: LiveChannel }): JSX.Element {
  // It stays when its layer goes, so that keys do not move on to a layer that nobody chose.
  const [selected, select] = useState(mainLayer(channel)?.number ?? freeLayer(channel));
  const [side, setSide] = useState<"inspector" | "media">(mainLayer(channel) ? "inspector" : "media");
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
          </div>
          {side === "inspector" ? (
            <Inspector key={selected} channel={channel} layer={layer} />
          ) : (
            <Bin verb="Cue" onPick={(path) => void perform(cueFile(channel, selected, path)).then(tell)} />
          )}
        </aside>
      )}
    </div>
  );
}
