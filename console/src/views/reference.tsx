// The API's reference, from the server's own description.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { type Operation, type Schema, nameOf, resolve, spec } from "../api/spec";
import { Fold } from "../form/fields";
import { asText } from "../form/values";
import { CopyButton } from "../ui/clipboard";
import { Empty } from "../ui/parts";
import { sentence } from "../words";

/** As much of Markdown as the descriptions use: paragraphs, code and fenced commands. */
function Prose({ text = "" }: { text?: string }): JSX.Element {
  const inline = (line: string): (string | JSX.Element)[] =>
    line.split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part));
  const block = (part: string, index: number): JSX.Element | JSX.Element[] =>
    index % 2 ? (
      <div class="command">
        <pre>{part.trim()}</pre>
        <CopyButton text={() => part.trim()}>Copy</CopyButton>
      </div>
    ) : (
      part
        .split("\n\n")
        .filter((paragraph) => paragraph.trim())
        .map((paragraph) => <p>{inline(paragraph)}</p>)
    );
  return <>{text.split(/```\w*/).map(block)}</>;
}

function typeName(schema: Schema): string {
  const { enum: values, type, items, oneOf, properties, nullable } = resolve(schema);
  const $ref = schema.$ref ?? schema.oneOf?.find(({ $ref }) => $ref)?.$ref;
  const plain = items ? `list of ${typeName(items)}` : $ref && (properties || oneOf) ? nameOf($ref) : (type ?? "any");
  return `${values?.map(asText).join(" | ") ?? plain}${nullable ? " | null" : ""}`;
}

function Entry({ name, schema, note }: { name: string; schema: Schema; note?: string }): JSX.Element {
  const { default: usual, minimum, maximum, description } = resolve(schema);
  const range =
    maximum === undefined
      ? minimum !== undefined && `from ${minimum}`
      : `${minimum === undefined ? "up" : minimum} to ${maximum}`;
  const notes = [typeName(schema), note, range, usual != null && `default ${asText(usual)}`];
  return (
    <div class="term">
      <code>{name}</code>
      <div>
        <span class="dim">{notes.filter(Boolean).join(" · ")}</span>
        <Prose text={description} />
        <Parts schema={schema} />
      </div>
    </div>
  );
}

/** Folded, since schemas refer to themselves. */
function Parts({ schema }: { schema: Schema }): JSX.Element | null {
  const { properties, required, oneOf, items, additionalProperties } = resolve(schema);
  const inner = items ?? (typeof additionalProperties === "object" && !properties ? additionalProperties : undefined);
  if (inner) return <Parts schema={inner} />;
  if (!properties && !oneOf) return null;
  return (
    <Fold label={properties ? "Fields" : "One of"} faults={[]}>
      {oneOf?.map((option) => (
        <Entry name={asText(resolve(option).properties?.type?.enum?.[0] ?? "")} schema={option} />
      ))}
      {Object.entries(properties ?? {}).map(([name, field]) => (
        <Entry name={name} schema={field} note={required?.includes(name) ? "required" : undefined} />
      ))}
    </Fold>
  );
}

function Route({ method, path, operation }: { method: string; path: string; operation: Operation }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const replies = Object.entries(operation.responses).filter(([status]) => status !== "default");
  const bodies = [...(operation.requestBody ? [["Body", operation.requestBody] as const] : []), ...replies];
  return (
    <details class="route" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <b class={`method ${method}`}>{method.toUpperCase()}</b>
        <code>{path}</code>
        <span class="dim">{operation.summary}</span>
      </summary>
      {isOpen && (
        <div class="padded">
          <Prose text={operation.description} />
          {operation.parameters?.map(({ name, schema, description, ...parameter }) => (
            <Entry name={name} schema={{ ...schema, description }} note={`in the ${parameter.in}`} />
          ))}
          {bodies.map(([name, { content = {}, description }]) => {
            const [type, { schema = {} } = {}] = Object.entries(content)[0] ?? [];
            return (
              <Entry
                name={name}
                schema={type ? { ...schema, description } : { type: "no body", description }}
                note={type}
              />
            );
          })}
        </div>
      )}
    </details>
  );
}

export function Reference(): JSX.Element {
  const [search, setSearch] = useState("");
  const { info, paths } = spec.value!;
  const words = search.toLowerCase().split(/\s+/);
  const routes = Object.entries(paths)
    .flatMap(([path, methods]) => Object.entries(methods).map(([method, operation]) => ({ method, path, operation })))
    .filter(({ method, path, operation }) =>
      words.every((word) => `${method} ${path} ${operation.summary}`.toLowerCase().includes(word)),
    );
  const tagOf = ({ operation }: { operation: Operation }): string => operation.tags?.[0] ?? "other";
  return (
    <div class="page reference">
      <div class="line">
        <h2 class="grow">API of Lamina {info.version}</h2>
        <input
          type="search"
          aria-label="Search routes"
          placeholder="Search"
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
        <a href="openapi.yaml">openapi.yaml</a>
      </div>
      <div class="dim">
        <Prose text={info.description} />
      </div>
      {routes.length === 0 && <Empty title="No route matches" />}
      {[...new Set(routes.map(tagOf))].map((tag) => (
        <section key={tag} class="panel">
          <header>
            <h3>{sentence(tag)}</h3>
          </header>
          {routes
            .filter((route) => tagOf(route) === tag)
            .map((route) => (
              <Route key={route.method + route.path} {...route} />
            ))}
        </section>
      ))}
    </div>
  );
}
