// The selected layer's cue, and the take.

import type { JSX } from "preact";

import { LAYER, call } from "../../api/call";
import { mayOperate } from "../../api/session";
import type { Channel, Transition } from "../../api/types";
import { Action } from "../../ui/action";
import { Opener } from "../../ui/dialog";
import { dropTarget } from "../../ui/drag";
import { perform, tell } from "../../ui/hooks";
import { Badge, Clipped } from "../../ui/parts";
import { Picture } from "../../ui/picture";
import { length, sentence, sourceName } from "../../words";
import { CueDialog, cueFile, cueOn, nextTransition } from "./cue";

/** A stinger needs a file, so it is set in the cue's dialog. */
const QUICK_TRANSITIONS = ["cut", "mix", "dip", "wipe", "push", "slide"];
const DEFAULT_FRAMES = 25;

interface Props {
  channel: Channel;
  number: number;
}

function TransitionChoice({ channel, number }: Props): JSX.Element {
  const cue = cueOn(channel, number);
  const transition = cue ? (cue.transition ?? { type: "cut" }) : nextTransition.value;
  const isTimed = transition.type !== "cut" && transition.type !== "stinger";
  const frames = (isTimed && transition.frames) || DEFAULT_FRAMES;
  async function choose(transition: Transition): Promise<void> {
    const refusal = cue
      ? await perform(call("put", `${LAYER}/next`, { channel: channel.name, layer: number }, { ...cue, transition }))
      : null;
    tell(refusal);
    if (!refusal) nextTransition.value = transition;
  }
  return (
    <>
      <select
        aria-label="Transition"
        value={transition.type}
        onChange={({ currentTarget: { value: type } }) =>
          void choose((type === "cut" ? { type } : { type, frames }) as Transition)
        }
      >
        {[...new Set([...QUICK_TRANSITIONS, transition.type])].map((type) => (
          <option value={type}>{sentence(type)}</option>
        ))}
      </select>
      {isTimed && (
        <input
          key={frames}
          class="short"
          type="number"
          aria-label="Frames"
          title="Frames"
          min={1}
          defaultValue={frames}
          onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
          onChange={({ currentTarget }) =>
            void choose({ ...transition, frames: currentTarget.valueAsNumber || DEFAULT_FRAMES })
          }
        />
      )}
    </>
  );
}

export function Preview({ channel, number }: Props): JSX.Element {
  const [at, cue] = [{ channel: channel.name, layer: number }, channel.layers[number]?.next];
  const isMoving = cue && cue.source?.type !== "file";
  return (
    <section class={cue ? "monitor panel cued" : "monitor panel"} aria-label="Preview">
      <header>
        <h2>Preview</h2>
        <Clipped class="grow dim">{`Layer ${number}${cue ? ` · ${sourceName(cue.source)}` : ""}`}</Clipped>
        {cue?.auto && <Badge tone="cued">Auto</Badge>}
        {cue?.status.error && (
          <Badge tone="fault" title={cue.status.error}>
            {sentence(cue.status.state)}
          </Badge>
        )}
        {cue?.status.duration_s && <span class="figure">{length(cue.status.duration_s)}</span>}
      </header>
      <div {...dropTarget({ media: (path) => void perform(cueFile(channel, number, path)).then(tell) })}>
        <Picture
          key={JSON.stringify(cue?.source)}
          path={cue && call("get", `${LAYER}/next/preview.jpg`, { ...at, query: { height: 360 } }).path}
          label="What is cued"
          rate={isMoving ? 12 : 2}
          placeholder={cue ? "No picture" : "Nothing is cued"}
        />
      </div>
      {mayOperate.value && (
        <div class="controls">
          <div class="line">
            <Opener shortcut="C" dialog={(close) => <CueDialog channel={channel} layer={number} onClose={close} />}>
              {cue ? "Edit cue…" : "Cue…"}
            </Opener>
            <Action call={call("delete", `${LAYER}/next`, at)} disabled={!cue}>
              Drop cue
            </Action>
          </div>
          <div class="line">
            <TransitionChoice channel={channel} number={number} />
            <Action class="take grow" call={call("post", `${LAYER}/take`, at)} shortcut="T" disabled={!cue}>
              Take
            </Action>
          </div>
        </div>
      )}
    </section>
  );
}
