// The list of highlights, the newest first.

import type { JSX } from "preact";

import { type Call, HIGHLIGHT, OUTPUT, call } from "../../api/call";
import { channels } from "../../api/live";
import { named } from "../../api/spec";
import type { Doc, Schemas, Source } from "../../api/types";
import { FormDialog } from "../../form/dialog";
import { difference } from "../../form/values";
import { Action } from "../../ui/action";
import { Opener } from "../../ui/dialog";
import { Clipped, Empty } from "../../ui/parts";
import { Table } from "../../ui/table";
import { timeOfDay } from "../../words";

interface Props {
  channel: string;
  play: (source: Source) => Call;
}

function Row({ channel, play, highlight }: Props & { highlight: Schemas["HighlightReport"] }): JSX.Element | null {
  const { name, title, source } = highlight;
  if (source.type !== "replay") return null;
  const [at, from, until] = [{ channel, highlight: name }, source.from!, source.until];
  const outputs = Object.values(channels.value?.find(({ name }) => name === source.channel)?.outputs ?? {});
  const output = source.output ?? outputs.find(({ type }) => type === "replay")?.name;
  return (
    <tr>
      <th scope="row">
        <Clipped>{title || name}</Clipped>
      </th>
      <td>{source.channel}</td>
      <td class="figure">{timeOfDay(from)}</td>
      <td class="figure">
        {until ? `${((Date.parse(until) - Date.parse(from)) / 1000).toFixed(1)} s` : "No mark out"}
      </td>
      <td>
        <div class="line">
          <Action call={play(source)}>Play</Action>
          {until && output && (
            <Opener
              class="quiet"
              dialog={(close) => (
                <FormDialog<{ path: string }>
                  title={`Export ${title || name}`}
                  hint="The file is listed under Recordings."
                  schema={{ properties: { path: { type: "string", title: "File" } } }}
                  initial={{ path: `${channel}-highlight-${name}.mp4` }}
                  submit="Export"
                  call={({ path }) =>
                    call("post", `${OUTPUT}/export`, { channel: source.channel, output }, { path, from, until })
                  }
                  onClose={close}
                />
              )}
            >
              Export…
            </Opener>
          )}
          <Opener
            class="quiet"
            dialog={(close) => (
              <FormDialog<Doc>
                title={`Highlight ${name}`}
                schema={named("Highlight")}
                initial={{ title, source }}
                submit="Save"
                call={(draft, initial) => call("patch", HIGHLIGHT, at, difference(initial, draft))}
                onClose={close}
              />
            )}
          >
            Edit…
          </Opener>
          <Action class="danger steady" call={call("delete", HIGHLIGHT, at)} confirm>
            Remove
          </Action>
        </div>
      </td>
    </tr>
  );
}

export function Highlights({
  highlights,
  ...props
}: Props & { highlights: Schemas["HighlightReport"][] }): JSX.Element {
  return (
    <section class="panel" aria-label="Highlights">
      <header>
        <h2>Highlights</h2>
      </header>
      {highlights.length === 0 ? (
        <Empty title="Nothing is marked yet" />
      ) : (
        <Table class="highlights" headings={["Title", "Camera", "In", "Length"]}>
          {highlights.toReversed().map((highlight) => (
            <Row key={highlight.name} {...props} highlight={highlight} />
          ))}
        </Table>
      )}
    </section>
  );
}
