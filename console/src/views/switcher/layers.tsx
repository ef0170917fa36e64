// The layers and settings of the scene in preview. No change here reaches the air before a take.

import type { JSX } from "preact";

import { type Call, SCENE, call } from "../../api/call";
import { named, picked } from "../../api/spec";
import type { Doc, Schemas } from "../../api/types";
import { FormDialog, checkLayer } from "../../form/dialog";
import { difference } from "../../form/values";
import { Action } from "../../ui/action";
import { Opener } from "../../ui/dialog";
import { Clipped, Toggle } from "../../ui/parts";
import { Table } from "../../ui/table";
import { sourceName } from "../../words";

type Scene = Schemas["SceneReport"];

/** The highest first. */
export function layersOfScene({ layers = {} }: Scene): (Schemas["Layer"] & { number: number })[] {
  const numbered = Object.entries(layers).map(([number, layer]) => ({ ...layer, number: Number(number) }));
  return numbered.sort((a, b) => b.number - a.number);
}

interface Props {
  channel: string;
  scene: Scene;
  selected: number | undefined;
  select: (layer: number) => void;
}

export function SceneLayers({ channel, scene, selected, select }: Props): JSX.Element {
  const [at, layers] = [{ channel, scene: scene.name }, layersOfScene(scene)];
  const change = (layer: number, patch: Doc | null): Call => call("patch", SCENE, at, { layers: { [layer]: patch } });
  const ownField = ({ field }: { field: string }): string => field.replace(/^layers\.\d+\./, "");
  return (
    <section class="panel" aria-label="Layers of the scene">
      <header>
        <h2 class="grow">Layers of {scene.name}</h2>
        <Opener
          dialog={(close) => (
            <FormDialog<{ layer: number; source?: Doc }>
              title={`New layer of ${scene.name}`}
              schema={{ properties: { layer: { type: "integer" }, source: named("Source") } }}
              initial={{ layer: (layers[0]?.number ?? 0) + 10 }}
              submit="Add layer"
              check={(draft) =>
                layers.some(({ number }) => number === draft.layer)
                  ? [{ field: "layer", detail: "The scene has this layer already." }]
                  : checkLayer(draft)
              }
              call={({ layer, source }) => change(layer, { source })}
              fieldOf={ownField}
              onClose={close}
              onDone={({ layer }) => select(layer)}
            />
          )}
        >
          Add layer…
        </Opener>
        <Opener
          dialog={(close) => (
            <FormDialog<Doc>
              title={`Scene ${scene.name}`}
              schema={picked(named("Scene"), (name) => name !== "layers")}
              initial={{ ...scene }}
              submit="Save"
              call={(draft, initial) => call("patch", SCENE, at, difference(initial, draft))}
              unfolded
              onClose={close}
            />
          )}
        >
          Scene settings…
        </Opener>
        <Action class="danger steady" call={call("delete", SCENE, at)} confirm>
          Remove scene
        </Action>
      </header>
      <Table class="scene-layers" headings={["Layer", "Source"]}>
        {layers.map(({ number, ...layer }) => (
          <tr key={number}>
            <th scope="row">
              <Toggle isOn={number === selected} set={() => select(number)}>
                {number}
              </Toggle>
            </th>
            <td>
              <Clipped>{sourceName(layer.source)}</Clipped>
            </td>
            <td>
              <div class="line">
                <Opener
                  class="quiet"
                  label={`Edit layer ${number}`}
                  dialog={(close) => (
                    <FormDialog<Doc>
                      title={`Layer ${number} of ${scene.name}`}
                      schema={named("Layer")}
                      initial={layer}
                      submit="Save"
                      call={(draft, initial) => change(number, difference(initial, draft))}
                      fieldOf={ownField}
                      onClose={close}
                    />
                  )}
                >
                  Edit…
                </Opener>
                <Action class="danger steady" call={change(number, null)} label={`Remove layer ${number}`} confirm>
                  Remove
                </Action>
              </div>
            </td>
          </tr>
        ))}
      </Table>
    </section>
  );
}
