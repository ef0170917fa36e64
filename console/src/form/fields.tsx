// A form made from a JSON Schema: the API's own, or a template's. The server checks; its faults show beside their fields.

import type { ComponentChildren, JSX } from "preact";
import { useContext, useEffect, useId, useState } from "preact/hooks";

import { type Resolved, type Schema, picked, resolve } from "../api/spec";
import { type Doc, isDoc } from "../api/types";
import { Complaint } from "../ui/parts";
import { sentence, unitOf } from "../words";
import { withBuses } from "./buses";
import { Choice, Input, Verbatim } from "./inputs";
import { type Remark, asText, isWithin, pathOf } from "./values";

/** Of an object of the API with many fields, those that are not folded away. */
const COMMON = new Set(
  "name format title start source duration_s path url fallback loop in_s out_s text value size_px color video audio codec bitrate mode time_zone date start_time tracks watch resume whole_items layer bus delay_s low_latency upload_url".split(
    " ",
  ),
);
const MANY_FIELDS = 6;

interface Props<Value = unknown> {
  schema: Schema;
  value: Value;
  onChange: (value: Value) => void;
  /** As the server names it in a fault. */
  path: string;
  /** Those within `path`. */
  faults: Remark[];
}

interface FieldProps extends Props {
  name: string;
  schema: Resolved;
}

/** What a value begins as when it is switched on or added to a list. */
function blank(schema: Resolved): unknown {
  if (schema.discriminator) return { type: Object.keys(schema.discriminator.mapping)[0] };
  return schema.default ?? schema.enum?.[0] ?? (schema.properties ? {} : schema.type === "string" ? "" : 0);
}

function labelOf({ name, schema }: FieldProps): string {
  return asText(schema.title) || sentence(unitOf(name).stem);
}

/** "Later than in_s" becomes "later than In". What is quoted, or part of a path, is left alone. */
function withLabels(detail: string, names: string[]): string {
  return detail.replace(/`.*?`|".*?"|(?<= )\w+_\w+(?![^\s,;])/g, (word) =>
    names.includes(word) ? sentence(unitOf(word).stem) : word,
  );
}

/** With an `id` they stand beside their field, so the API's name for that is left out. */
function Remarks({ of, id }: { of: Remark[]; id?: string }): JSX.Element {
  const wording = ({ detail }: Remark): string =>
    id ? detail.replace(/^[\w.[\]]+: (.)/, (_, first: string) => first.toUpperCase()) : detail;
  const [faults, hint] = [of.filter(({ isHint }) => !isHint), of.find(({ isHint }) => isHint)];
  return (
    <>
      <Complaint id={id} isRevealed={id !== undefined}>
        {faults.map(wording).join(" ")}
      </Complaint>
      {hint && (
        <p class="hint caution" role="status">
          {hint.detail}
        </p>
      )}
    </>
  );
}

function Row({ children, ...field }: FieldProps & { children: (id: string) => JSX.Element }): JSX.Element {
  const [id, { unit }] = [useId(), unitOf(field.name)];
  return (
    <div class="field" title={asText(field.schema.description).replaceAll("`", "")}>
      <label for={id}>{labelOf(field)}</label>
      <div class="control">
        {children(id)}
        {unit && <span class="unit">{unit}</span>}
      </div>
      <Remarks of={field.faults} id={`${id}-fault`} />
    </div>
  );
}

interface FoldProps {
  label: string;
  /** It opens by itself to show one. */
  faults: Remark[];
  open?: boolean;
  children: ComponentChildren;
}

export function Fold({ label, faults, open = false, children }: FoldProps): JSX.Element {
  const [isOpen, setOpen] = useState(open);
  useEffect(() => void (faults.length > 0 && setOpen(true)), [faults.length]);
  return (
    <details class="fold" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{label}</summary>
      {isOpen && (
        <div role="group" aria-label={label}>
          {children}
        </div>
      )}
    </details>
  );
}

/** One of several objects, told apart by `type`. */
function Variant(field: FieldProps): JSX.Element {
  const { mapping } = field.schema.discriminator!;
  const type = isDoc(field.value) ? asText(field.value.type) : undefined;
  const $ref = type && mapping[type];
  // A playlist's items may be thousands, and are the rundown's to edit.
  const schema = picked({ $ref }, (name) => name !== "type" && name !== "items");
  const choose = (type: unknown): void => field.onChange(type ? { type } : undefined);
  return (
    <>
      <Row {...field} faults={$ref ? [] : field.faults}>
        {(id) => <Choice {...field} id={id} value={type} options={Object.keys(mapping)} onChange={choose} />}
      </Row>
      {$ref && (
        <div class="nested" key={type}>
          <Fields {...field} schema={schema} value={field.value as Doc} />
        </div>
      )}
    </>
  );
}

function Optional(field: FieldProps): JSX.Element {
  const { value, onChange, faults } = field;
  return (
    <>
      <Row {...field} faults={isDoc(value) ? [] : faults}>
        {(id) => (
          <input id={id} type="checkbox" checked={isDoc(value)} onChange={() => onChange(value ? undefined : {})} />
        )}
      </Row>
      {isDoc(value) && (
        <div class="nested">
          <Fields {...field} value={value} />
        </div>
      )}
    </>
  );
}

function List(field: FieldProps): JSX.Element {
  const { path, faults, onChange } = field;
  const [schema, values] = [resolve(field.schema.items!), Array.isArray(field.value) ? (field.value as unknown[]) : []];
  const unclaimed = faults.filter((fault) => !values.some((_, index) => isWithin(fault.field, `${path}[${index}]`)));
  return (
    <Fold label={labelOf(field)} faults={faults} open={values.length > 0 && values.length < MANY_FIELDS}>
      {values.map((value, index) => (
        <div class="entry">
          <div class="grow">
            <Field
              name={String(index + 1)}
              schema={schema}
              value={value}
              onChange={(value) => onChange(values.with(index, value ?? null))}
              path={`${path}[${index}]`}
              faults={faults.filter((fault) => isWithin(fault.field, `${path}[${index}]`))}
            />
          </div>
          <button
            type="button"
            class="quiet"
            aria-label={`Remove ${index + 1}`}
            onClick={() =>
              onChange(values.length > 1 || !field.schema.nullable ? values.toSpliced(index, 1) : undefined)
            }
          >
            ×
          </button>
        </div>
      ))}
      <button type="button" onClick={() => onChange([...values, blank(schema)])}>
        Add
      </button>
      <Remarks of={unclaimed} />
    </Fold>
  );
}

function Field(field: FieldProps): JSX.Element {
  const { name, schema, value, faults } = field;
  if (schema.discriminator?.mapping) return <Variant {...field} />;
  if (schema.properties && schema.nullable) return <Optional {...field} />;
  // A matrix is typed whole, since one that is half built would silence its layer.
  if (schema.type === "array" && isDoc(schema.items) && name !== "audio_matrix") return <List {...field} />;
  if (!schema.properties)
    return (
      <Row {...field}>{(id) => <Input {...field} id={id} isInvalid={faults.some(({ isHint }) => !isHint)} />}</Row>
    );
  return (
    <Fold label={labelOf(field)} faults={faults} open={name === "rect" || /^\d+$/.test(name)}>
      <Fields {...field} value={isDoc(value) ? value : {}} />
    </Fold>
  );
}

/** An object's fields, and below them the faults that belong to none. */
export function Fields({
  schema,
  value,
  onChange,
  path,
  faults: given,
  unfolded,
}: Props<Doc> & { unfolded?: boolean }): JSX.Element {
  const { properties = {}, required } = useContext(Verbatim) ? resolve(schema) : withBuses(resolve(schema), value);
  const faults = given.map((fault) => ({ ...fault, detail: withLabels(fault.detail, Object.keys(properties)) }));
  const fields = Object.entries(properties).map(([name, schema]): FieldProps => {
    const own = pathOf(path, name);
    return {
      name,
      schema: resolve(isDoc(schema) ? schema : {}),
      value: value[name],
      onChange: (changed) => onChange({ ...value, [name]: changed }),
      path: own,
      faults: faults.filter(({ field }) => isWithin(field, own)),
    };
  });
  const isShown = ({ name }: FieldProps): boolean =>
    unfolded || fields.length <= MANY_FIELDS || COMMON.has(name) || Boolean(required?.includes(name));
  const folded = fields.filter((field) => !isShown(field));
  const unclaimed = faults.filter((fault) => !fields.some((field) => field.faults.includes(fault)));
  return (
    <>
      {fields.filter(isShown).map((field) => (
        <Field key={field.name} {...field} />
      ))}
      {folded.length > 0 && (
        <Fold label="More" faults={folded.flatMap(({ faults }) => faults)}>
          {folded.map((field) => (
            <Field key={field.name} {...field} />
          ))}
        </Fold>
      )}
      <Remarks of={unclaimed} />
    </>
  );
}
