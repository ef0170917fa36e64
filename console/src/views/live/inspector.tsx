// Every property of a layer. Each change goes on air as it is entered.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { LAYER, call } from "../../api/call";
import { type Schema, named, picked, resolve } from "../../api/spec";
import type { Channel, Doc, Fault, Layer } from "../../api/types";
import { Fields, Fold } from "../../form/fields";
import { ActsAtOnce } from "../../form/inputs";
import { difference, isWithin } from "../../form/values";
import { perform } from "../../ui/hooks";
import { Complaint, Empty } from "../../ui/parts";

const GEOMETRY = ["rect", "fit", "rotation_deg", "crop", "flip", "anchor", "corner_pin", "clip"];
const SOUND = ["volume_db", "mute", "pan", "delay_ms", "audio_map"];

/** Another kind of source, or another file, is a matter for a cue and a take. */
function sourceSchema({ source }: Layer): Schema {
  const $ref = source ? resolve(named("Source")).discriminator?.mapping[source.type] : undefined;
  return picked({ $ref }, (name) => !["type", "items", "path", "folder", "url"].includes(name));
}

export function Inspector({ channel, layer }: { channel: Channel; layer: Layer | undefined }): JSX.Element {
  const [faults, setFaults] = useState<Fault[]>([]);
  const [pending, setPending] = useState<Doc | null>(null);
  if (!layer) return <Empty title="No layer is selected" />;

  const shown: Doc = pending ?? { ...layer };
  async function change(changed: Doc): Promise<void> {
    const patch = difference(shown, changed);
    // Now, since a late reply to this change must not wipe out the refusal of the next.
    setFaults([]);
    if (Object.keys(patch).length === 0) return;
    setPending(changed);
    const refusal = await perform(call("patch", LAYER, { channel: channel.name, layer: layer!.number }, patch));
    if (refusal) setFaults(refusal.faults);
    setPending((latest) => (latest === changed ? null : latest));
  }

  const all = Object.keys(resolve(named("Layer")).properties ?? {});
  const sections = {
    Geometry: GEOMETRY,
    Picture: all.filter((name) => ![...GEOMETRY, ...SOUND, "source"].includes(name)),
    Sound: SOUND,
  };
  const faultsIn = (names: string[]): Fault[] =>
    faults.filter(({ field }) => names.some((name) => isWithin(field, name)));
  const source = sourceSchema(layer);
  return (
    <ActsAtOnce value={true}>
      <div class="scrolls inspector">
        <p class="dim">Layer {layer.number}. A change goes on air as you enter it.</p>
        <Complaint>{faults.find((fault) => !faultsIn(all).includes(fault))?.detail}</Complaint>
        {Object.keys(source.properties ?? {}).length > 0 && (
          <Fold label="Source" faults={faultsIn(["source"])} open>
            <Fields
              // What was being typed for one file is not meant for the next.
              key={layer.source && "path" in layer.source ? layer.source.path : layer.source?.type}
              schema={source}
              value={(shown.source ?? {}) as Doc}
              onChange={(source) => void change({ ...shown, source })}
              path="source"
              faults={faultsIn(["source"])}
            />
          </Fold>
        )}
        {Object.entries(sections).map(([label, names]) => (
          <Fold key={label} label={label} faults={faultsIn(names)} open>
            <Fields
              schema={picked(named("Layer"), (name) => names.includes(name))}
              value={shown}
              onChange={(changed) => void change(changed)}
              path=""
              faults={faultsIn(names)}
              unfolded
            />
          </Fold>
        ))}
      </div>
    </ActsAtOnce>
  );
}
