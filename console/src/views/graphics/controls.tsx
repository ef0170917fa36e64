// One template: a form made from its schema, and its calls.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { CHANNEL, type Call, LAYER, call } from "../../api/call";
import { type Refusal } from "../../api/client";
import type { LiveChannel } from "../../api/live";
import type { Schema } from "../../api/spec";
import { type Doc, type Fault, type Schemas, isDoc } from "../../api/types";
import { Fields } from "../../form/fields";
import { freeLayer, layersOf, titleOf } from "../../onair";
import { Action } from "../../ui/action";
import { Badge, Complaint } from "../../ui/parts";
import { fileName } from "../../words";

export type Template = Schemas["TemplateReport"];
type Page = Schemas["SourceHtml"];

export const nameOf = (template: Template): string => template.name || fileName(template.path);

export function pageOn(channel: LiveChannel, layer: number, { path }: Template): Page | undefined {
  const source = channel.layers[layer]?.source;
  return source?.type === "html" && source.path === path ? source : undefined;
}

export function layerOf(channel: LiveChannel, template: Template): number | undefined {
  return layersOf(channel).find(({ number }) => pageOn(channel, number, template))?.number;
}

function defaultsOf(schema: Schema | null | undefined): Doc {
  return Object.fromEntries(Object.entries(schema?.properties ?? {}).map(([name, field]) => [name, field?.default]));
}

function CustomAction({
  at,
  action,
  isLoaded,
}: {
  at: { channel: string; layer: number };
  action: Schemas["CustomAction"];
  isLoaded: boolean;
}): JSX.Element {
  const schema: Schema = action.schema ?? {};
  const [payload, setPayload] = useState(defaultsOf(schema));
  const [faults, setFaults] = useState<Fault[]>([]);
  return (
    <div class="custom">
      <Fields schema={schema} value={payload} onChange={setPayload} path="args[0]" faults={faults} unfolded />
      <Action
        call={call("post", `${LAYER}/graphic/invoke`, at, { name: action.id, args: [payload] })}
        disabled={!isLoaded}
        onReply={(refusal) => setFaults(refusal?.faults ?? [])}
      >
        {action.name || action.id}
      </Action>
    </div>
  );
}

export function Controls({ channel, template }: { channel: LiveChannel; template: Template }): JSX.Element {
  const [layer, setLayer] = useState(layerOf(channel, template) ?? freeLayer(channel));
  // Fields that the operator has not touched follow the page, which another browser may update.
  const [edits, setEdits] = useState<Doc>({});
  const [faults, setFaults] = useState<Fault[]>([]);
  const [at, page, there] = [{ channel: channel.name, layer }, pageOn(channel, layer, template), channel.layers[layer]];

  const hasFields = isDoc(template.schema?.properties);
  const schema: Schema = hasFields
    ? template.schema!
    : { properties: { data: { description: "JSON, or a template's XML." } } };
  const onPage = hasFields ? (isDoc(page?.data) ? page.data : {}) : { data: page?.data };
  const values: Doc = { ...defaultsOf(schema), ...onPage, ...edits };
  const data = hasFields ? values : (values.data ?? {});

  const requests = [
    { method: "POST", path: `layers/${layer}/graphic/update`, body: { data } },
    { method: "POST", path: `layers/${layer}/graphic/play` },
  ];
  const play: Call = page
    ? call("post", `${CHANNEL}/batches`, at, { requests })
    : call("put", LAYER, at, { source: { type: "html", path: template.path, data } });
  const replaces = !page && there && there.status.state !== "empty";
  const onReply = (refusal: Refusal | null): void =>
    setFaults(refusal?.faults.map((fault) => ({ ...fault, field: fault.field.replace(/^.*?\bdata\b\.?/, "") })) ?? []);
  const onDataReply = (refusal: Refusal | null): void => {
    onReply(refusal);
    if (!refusal) setEdits((now) => (now === edits ? {} : now));
  };
  const edit = (changed: Doc): void =>
    setEdits({
      ...edits,
      ...Object.fromEntries(Object.entries(changed).filter(([name, value]) => value !== values[name])),
    });

  return (
    <section class="panel" aria-label="Template">
      <header>
        <h2 class="clipped grow">{nameOf(template)}</h2>
        {page && (
          <Badge tone={page.playing === false ? "plain" : "air"}>{page.playing === false ? "Stopped" : "On air"}</Badge>
        )}
        <label class="line dim">
          Layer
          <input
            class="short"
            type="number"
            min={0}
            defaultValue={layer}
            onInput={({ currentTarget }) =>
              currentTarget.value && currentTarget.validity.valid && setLayer(currentTarget.valueAsNumber)
            }
          />
        </label>
      </header>
      <div class="line padded wraps">
        <Action class="take" call={play} confirm={replaces} shortcut="T" onReply={onDataReply}>
          Play
        </Action>
        <Action
          call={call("post", `${LAYER}/graphic/update`, at, { data })}
          disabled={!page}
          shortcut="U"
          onReply={onDataReply}
        >
          Update
        </Action>
        <Action call={call("post", `${LAYER}/graphic/next`, at)} disabled={!page} shortcut="N" onReply={onReply}>
          Next
        </Action>
        <Action call={call("post", `${LAYER}/graphic/stop`, at)} disabled={!page} shortcut="X" onReply={onReply}>
          Stop
        </Action>
        <span class="grow" />
        <Action class="danger" call={call("delete", LAYER, at)} confirm disabled={!page} onReply={onReply}>
          Off air
        </Action>
      </div>
      <div class="scrolls padded roomy">
        {template.description && <p class="dim">{template.description}</p>}
        {replaces && <p class="caution">Play would replace {titleOf(channel, there)}, which is on this layer.</p>}
        <Complaint>
          {template.error ?? (page && (there?.status.error ?? there?.status.page?.console_errors.at(-1)))}
        </Complaint>
        <Fields schema={schema} value={values} onChange={edit} path="" faults={faults} unfolded />
        {template.actions.map((action) => (
          <CustomAction key={action.id} at={at} action={action} isLoaded={Boolean(page)} />
        ))}
      </div>
    </section>
  );
}
