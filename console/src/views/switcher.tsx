// Scenes: a preview and a program row, the take, and the macros.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { CHANNEL, SCENE, call } from "../api/call";
import { send } from "../api/client";
import { type LiveChannel, galleryChanges } from "../api/live";
import { mayOperate } from "../api/session";
import type { Channel, Schemas } from "../api/types";
import { FormDialog, checkName } from "../form/dialog";
import { mainLayer } from "../onair";
import { Action } from "../ui/action";
import { Opener } from "../ui/dialog";
import { useRead } from "../ui/hooks";
import { Complaint, Empty } from "../ui/parts";
import { Master } from "./live/master";
import { ProgramMonitor } from "./live/program";
import { SceneLayers } from "./switcher/layers";
import { ScenePreview } from "./switcher/preview";

/** For the first scenes of the preview row. */
const KEYS = "DFGHJKL";

function SaveScene({ channel, scenes }: { channel: string; scenes: Schemas["SceneReport"][] }): JSX.Element {
  return (
    <Opener
      shortcut="N"
      dialog={(close) => (
        <FormDialog<{ name: string; replace?: boolean }>
          title="Save what is on air as a scene"
          schema={{
            properties: {
              name: { type: "string" },
              replace: { type: "boolean", title: "Replace a scene of this name" },
            },
          }}
          initial={{}}
          submit="Save scene"
          check={(draft) =>
            !draft.replace && scenes.some(({ name }) => name === draft.name)
              ? [{ field: "name", detail: "A scene has this name already." }]
              : checkName(draft)
          }
          call={({ name }) => call("post", `${SCENE}/save`, { channel, scene: name })}
          onClose={close}
        />
      )}
    >
      Save from air…
    </Opener>
  );
}

function Rows({ channel, scenes }: { channel: Channel; scenes: Schemas["SceneReport"][] }): JSX.Element {
  const { program, preview } = channel.status.switcher;
  return (
    <>
      <div class="key-row" role="group" aria-label="Program row">
        <h3>Program</h3>
        {scenes.map(({ name }) => (
          <Action
            key={name}
            class="program"
            call={call(
              "post",
              `${SCENE}/take`,
              { channel: channel.name, scene: name },
              { transition: { type: "cut" } },
            )}
            pressed={name === program}
          >
            {name}
          </Action>
        ))}
      </div>
      <div class="key-row" role="group" aria-label="Preview row">
        <h3>Preview</h3>
        {scenes.map(({ name }, index) => (
          <Action
            key={name}
            class="preview"
            call={call("put", `${CHANNEL}/switcher`, { channel: channel.name }, { preview: name })}
            pressed={name === preview}
            shortcut={KEYS[index]}
            inTurn
          >
            {name}
          </Action>
        ))}
      </div>
    </>
  );
}

export function Switcher({ channel }: { channel: LiveChannel }): JSX.Element {
  const [at, { program, preview, error }] = [{ channel: channel.name }, channel.status.switcher];
  const { value: [scenes, macros] = [[], []] } = useRead(
    (signal) =>
      Promise.all([
        send(call("get", `${CHANNEL}/scenes`, at), signal),
        send(call("get", `${CHANNEL}/macros`, at), signal),
      ]),
    [channel.name, galleryChanges(channel.name).value],
  );
  const [selected, select] = useState<number>();
  const scene = scenes.find(({ name }) => name === preview);
  return (
    <div class="desk gallery">
      <div class="monitors">
        <ScenePreview channel={channel} scene={scene} selected={selected} select={select} />
        <ProgramMonitor channel={channel} title={program ?? ""} layer={mainLayer(channel)} />
        <Master channel={channel} />
      </div>
      {mayOperate.value && (
        <section class="panel" aria-label="Scenes">
          <header>
            <h2 class="grow">Scenes</h2>
            <SaveScene channel={channel.name} scenes={scenes} />
          </header>
          <Complaint>{error}</Complaint>
          {scenes.length > 0 ? (
            <Rows channel={channel} scenes={scenes} />
          ) : (
            <Empty title="This channel has no scenes yet">
              <p>Build a look in the Live view, and save it from air.</p>
            </Empty>
          )}
          {macros.length > 0 && (
            <div class="key-row" role="group" aria-label="Macros">
              <h3>Macros</h3>
              {macros.map(({ name }) => (
                <Action key={name} call={call("post", `${CHANNEL}/macros/{macro}/run`, { ...at, macro: name })}>
                  {name}
                </Action>
              ))}
            </div>
          )}
        </section>
      )}
      {scene && <SceneLayers channel={channel.name} scene={scene} selected={selected} select={select} />}
    </div>
  );
}
