// The scene in preview, and its take.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { CHANNEL, type Call, SCENE, call } from "../../api/call";
import { lostSince } from "../../api/live";
import { mayOperate } from "../../api/session";
import type { Channel, Schemas, Transition } from "../../api/types";
import { Action } from "../../ui/action";
import { Clipped, Toggle } from "../../ui/parts";
import { Picture } from "../../ui/picture";
import { sentence } from "../../words";
import { Arrange, SafeAreas, frameOf } from "../live/arrange";
import { layersOfScene } from "./layers";

/** A stinger needs a file, so it is set as the scene's own. */
const TRANSITIONS = ["mix", "move", "dip", "wipe", "push", "slide"];

interface Props {
  channel: Channel;
  scene: Schemas["SceneReport"] | undefined;
  selected: number | undefined;
  select: (layer: number) => void;
}

export function ScenePreview({ channel, scene, selected, select }: Props): JSX.Element {
  const [isArranging, setArranging] = useState(false);
  const [type, setType] = useState("");
  const [frames, setFrames] = useState(25);
  const at = { channel: channel.name };
  const take = (transition?: Transition): Call => call("post", `${CHANNEL}/switcher/take`, at, { transition });
  return (
    <section class={scene ? "monitor panel cued" : "monitor panel"} aria-label="Preview">
      <header>
        <h2>Preview</h2>
        <Clipped class="grow">{scene?.name ?? ""}</Clipped>
      </header>
      <div class="stage">
        <Picture
          path={scene && call("get", `${CHANNEL}/switcher/preview.jpg`, { ...at, query: { height: 360 } }).path}
          label="The scene in preview"
          rate={12}
          placeholder={scene ? "No picture" : "No scene is in preview"}
        />
        {scene && isArranging && !lostSince.value && (
          <div class="frame" style={frameOf(channel)}>
            <SafeAreas />
            <Arrange
              key={scene.name}
              layers={layersOfScene(scene)}
              placing={(layer, rect) =>
                call("patch", SCENE, { ...at, scene: scene.name }, { layers: { [layer]: { rect } } })
              }
              selected={selected}
              select={select}
            />
          </div>
        )}
      </div>
      {mayOperate.value && (
        <div class="controls">
          <div class="line wraps">
            <Toggle isOn={isArranging} set={setArranging} shortcut="A">
              Arrange
            </Toggle>
            <select aria-label="Transition" value={type} onChange={({ currentTarget }) => setType(currentTarget.value)}>
              <option value="">The scene's own</option>
              {TRANSITIONS.map((type) => (
                <option value={type}>{sentence(type)}</option>
              ))}
            </select>
            {type && (
              <input
                class="short"
                type="number"
                aria-label="Frames"
                title="Frames"
                min={1}
                value={frames}
                onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
                onChange={({ currentTarget }) => setFrames(currentTarget.valueAsNumber || frames)}
              />
            )}
            <Action call={take({ type: "cut" })} shortcut="C" disabled={!scene} inTurn>
              Cut
            </Action>
            <Action
              class="take grow"
              call={take(type ? ({ type, frames } as Transition) : undefined)}
              shortcut="T"
              disabled={!scene}
              inTurn
            >
              Take
            </Action>
          </div>
        </div>
      )}
    </section>
  );
}
