// A channel's own bar, and its views.

import type { JSX } from "preact";

import { CHANNEL, call } from "../api/call";
import { type LiveChannel, channels } from "../api/live";
import { mayAdminister } from "../api/session";
import { type Schema, named, picked } from "../api/spec";
import type { Doc } from "../api/types";
import { FormDialog } from "../form/dialog";
import { difference } from "../form/values";
import { formatName } from "../onair";
import { channelLink } from "../route";
import { Opener } from "../ui/dialog";
import { Clipped, Empty, NavLink } from "../ui/parts";
import { sentence } from "../words";
import { Graphics } from "./graphics";
import { Alarms, OutputState } from "./health";
import { Live } from "./live";
import { Outputs } from "./outputs";
import { Replay } from "./replay";
import { Rundown } from "./rundown";
import { Sound } from "./sound";
import { Switcher } from "./switcher";

const VIEWS = new Map(
  Object.entries({
    live: Live,
    rundown: Rundown,
    graphics: Graphics,
    outputs: Outputs,
    sound: Sound,
    switcher: Switcher,
    replay: Replay,
  }),
);

export function channelSettings(): Schema {
  const parts = ["layers", "outputs", "schedule", "buses", "scenes", "macros", "highlights"];
  return picked(named("ChannelDocument"), (name) => !parts.includes(name));
}

/** The blend space defaults by the transfer, so one that is chosen for a new transfer is sent even if it is the old one. */
function settingsPatch(before: Doc, after: Doc): Doc {
  const patch = difference(before, after);
  return "transfer" in patch ? { ...patch, blend_space: after.blend_space ?? null } : patch;
}

function Settings({ channel }: { channel: LiveChannel }): JSX.Element {
  const at = { channel: channel.name };
  return (
    <>
      <Opener
        class="quiet"
        dialog={(close) => (
          <FormDialog<Doc>
            title={`Settings of ${channel.name}`}
            hint="A change of format, transfer, audio channels, clock or epoch restarts its streams."
            schema={channelSettings()}
            initial={{ ...channel }}
            submit="Save"
            adjust={(draft, { transfer }) => (draft.transfer === transfer ? draft : { ...draft, blend_space: null })}
            call={(draft, initial) => call("patch", CHANNEL, at, settingsPatch(initial, draft))}
            unfolded
            onClose={close}
          />
        )}
      >
        Settings
      </Opener>
      {mayAdminister.value && (
        <Opener
          class="quiet"
          dialog={(close) => (
            <FormDialog<{ name?: string }>
              title={`Delete ${channel.name}`}
              hint="It goes off air at once, and its layers, outputs and schedule are lost. Its as-run log stays. Type its name to go on."
              schema={{ properties: { name: { type: "string" } } }}
              initial={{}}
              submit="Delete channel"
              check={({ name }) => (name === channel.name ? [] : [{ field: "name", detail: "That is not its name." }])}
              call={() => call("delete", CHANNEL, at)}
              onClose={close}
              onDone={() => (location.hash = "#/")}
            />
          )}
        >
          Delete…
        </Opener>
      )}
    </>
  );
}

export function ChannelView({ name, view = "live" }: { name: string; view?: string }): JSX.Element {
  const all = channels.value ?? [];
  const [channel, Shown] = [all.find((channel) => channel.name === name), VIEWS.get(view) ?? Live];
  if (!channel) {
    return (
      <Empty title={`There is no channel ${name}`}>
        <a href="#/">Go to the overview</a>
      </Empty>
    );
  }
  return (
    <>
      <div class="bar channel-bar">
        <div class="chooser">
          <select
            aria-label="Channel"
            value={name}
            onChange={({ currentTarget }) => (location.hash = channelLink(currentTarget.value, view))}
          >
            {all.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
          <Clipped>{name}</Clipped>
        </div>
        <nav aria-label="Views of the channel">
          {[...VIEWS.keys()].map((each, index) => (
            <NavLink href={channelLink(name, each)} isCurrent={each === view} shortcut={String(index + 1)}>
              {sentence(each)}
            </NavLink>
          ))}
        </nav>
        <div class="badges grow">
          <Alarms channel={channel} />
          {Object.values(channel.outputs).map((output) => (
            <OutputState output={output} named />
          ))}
        </div>
        <span class="dim figure">{formatName(channel)}</span>
        <Settings channel={channel} />
      </div>
      <Shown channel={channel} />
    </>
  );
}
