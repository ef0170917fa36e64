// Where the server posts its events.

import { signal } from "@preact/signals";
import type { JSX } from "preact";

import { CREATE_ONLY, call } from "../api/call";
import { send } from "../api/client";
import { channels } from "../api/live";
import { type Schema, named, resolve } from "../api/spec";
import type { Schemas } from "../api/types";
import { FormDialog, checkName } from "../form/dialog";
import { Action } from "../ui/action";
import { Opener } from "../ui/dialog";
import { tell, useEvery, useRead } from "../ui/hooks";
import { Clipped, Complaint, Empty } from "../ui/parts";
import { Table } from "../ui/table";
import { sentence } from "../words";

type Webhook = Schemas["WebhookReport"];
type Ticks = Record<string, boolean>;

const WEBHOOK = "/v1/webhooks/{webhook}";
/** Their counts change with no event. */
const READ_EVERY_MS = 2000;
const COUNTS = ["delivered", "queued", "failed", "dropped"] as const;

const changes = signal(0);

interface Draft {
  name: string;
  url: string;
  secret?: string | null;
  events: Ticks;
  channels: Ticks;
}

const ticked = (ticks: Ticks): string[] => Object.keys(ticks).filter((name) => ticks[name]);
const asTicks = (names: string[]): Ticks => Object.fromEntries(names.map((name) => [name, true]));

/** `required` keeps them from being folded away. */
function boxes(title: string, names: string[], label: (name: string) => string): Schema {
  const properties = Object.fromEntries(names.map((name) => [name, { type: "boolean", title: label(name) }]));
  return { title, properties, required: names };
}

/** Meters are never posted. */
function eventTypes(): string[] {
  return Object.keys(resolve(named("ChannelEvent")).discriminator!.mapping).filter((type) => type !== "meters");
}

function WebhookDialog({
  all,
  webhook,
  onClose,
}: {
  all: Webhook[];
  webhook?: Webhook;
  onClose: () => void;
}): JSX.Element {
  const names = [...new Set([...(channels.value ?? []).map(({ name }) => name), ...(webhook?.channels ?? [])])];
  const taken = { field: "name", detail: "There is already a webhook of this name." };
  return (
    <FormDialog<Draft>
      title={webhook ? `Webhook ${webhook.name}` : "New webhook"}
      hint="Each chosen event is posted to the URL as JSON, and signed if there is a secret. With no channel ticked, it has them all."
      schema={{
        properties: {
          ...(!webhook && { name: { type: "string" } }),
          url: { type: "string" },
          secret: { type: "string", format: "password" },
          events: boxes("Events", eventTypes(), sentence),
          ...(names.length > 0 && { channels: boxes("Only these channels", names, String) }),
        },
      }}
      initial={{
        ...webhook,
        events: asTicks(webhook?.events ?? ["alarms_changed"]),
        channels: asTicks(webhook?.channels ?? []),
      }}
      submit={webhook ? "Save" : "Make webhook"}
      check={(draft) => (!webhook && all.some(({ name }) => name === draft.name) ? [taken] : checkName(draft))}
      call={({ name = "", url = "", secret, events, channels }) => {
        const only = ticked(channels);
        const body = { url, secret, events: ticked(events), channels: only.length > 0 ? only : undefined };
        return call("put", WEBHOOK, { webhook: name }, body, webhook ? undefined : CREATE_ONLY);
      }}
      fieldOf={({ field }, status) => (status === 412 ? "name" : field)}
      onClose={onClose}
      onDone={() => changes.value++}
    />
  );
}

function Row({ all, webhook }: { all: Webhook[]; webhook: Webhook }): JSX.Element {
  const { name, url, events, channels, status } = webhook;
  return (
    <tr>
      <th scope="row">
        <Clipped>{name}</Clipped>
      </th>
      <td>
        <Clipped>{url}</Clipped>
        {status.last_error && <p class="faulty small">Last fault: {status.last_error}</p>}
      </td>
      <td>
        <Clipped>{events.map(sentence).join(", ")}</Clipped>
        <Clipped class="dim small">{channels?.join(", ") ?? "All channels"}</Clipped>
      </td>
      {COUNTS.map((count) => (
        <td class="figure">{status[count].toLocaleString("en")}</td>
      ))}
      <td>
        <div class="line">
          <Opener
            class="quiet"
            label={`Edit ${name}`}
            dialog={(close) => <WebhookDialog all={all} webhook={webhook} onClose={close} />}
          >
            Edit…
          </Opener>
          <Action
            class="quiet danger"
            label={`Delete ${name}`}
            call={call("delete", WEBHOOK, { webhook: name })}
            confirm
            onReply={(refusal) => (refusal ? tell(refusal) : changes.value++)}
          >
            Delete
          </Action>
        </div>
      </td>
    </tr>
  );
}

export function Webhooks(): JSX.Element {
  const { value: all, refusal } = useRead(
    (signal) => send(call("get", "/v1/webhooks", {}), signal),
    [changes.value, useEvery(READ_EVERY_MS)],
  );
  return (
    <div class="page">
      <section class="panel" aria-label="Webhooks">
        <header>
          <h2 class="grow">Webhooks</h2>
          {all && (
            <Opener class="primary" dialog={(close) => <WebhookDialog all={all} onClose={close} />}>
              New webhook…
            </Opener>
          )}
        </header>
        <Complaint>{refusal?.message}</Complaint>
        {all?.length === 0 && (
          <Empty title="No webhooks yet">
            <p>A webhook tells another system of events, such as a pager of each alarm.</p>
          </Empty>
        )}
        {all && all.length > 0 && (
          <Table class="webhooks" headings={["Name", "URL", "Events", ...COUNTS.map(sentence)]}>
            {all.map((webhook) => (
              <Row key={webhook.name} all={all} webhook={webhook} />
            ))}
          </Table>
        )}
      </section>
    </div>
  );
}
