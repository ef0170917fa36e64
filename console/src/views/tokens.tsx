// The tokens that may use the server.

import { signal } from "@preact/signals";
import type { JSX } from "preact";

import { CREATE_ONLY, call } from "../api/call";
import { send } from "../api/client";
import { channels } from "../api/live";
import { adoptToken, me } from "../api/session";
import { type Schema, named } from "../api/spec";
import type { Schemas } from "../api/types";
import { FormDialog, checkName } from "../form/dialog";
import { Action } from "../ui/action";
import { CopyButton } from "../ui/clipboard";
import { Opener } from "../ui/dialog";
import { tell, useEvery, useRead } from "../ui/hooks";
import { Badge, Clipped, Complaint, Empty } from "../ui/parts";
import { Table } from "../ui/table";
import { isoDay, sentence } from "../words";

type Token = Schemas["TokenReport"];

const TOKEN = "/v1/tokens/{token}";
/** Others make and delete them with no event. */
const READ_EVERY_MS = 5000;

/** Kept apart from the view, since a secret is told only once and must not go with a click on another tab. */
const untold = signal<Token[]>([]);
const changes = signal(0);

interface Draft {
  name: string;
  role: Schemas["Role"];
  channels?: Record<string, boolean>;
}

function NewToken({
  tokens,
  isFirst,
  onClose,
}: {
  tokens: Token[];
  isFirst: boolean;
  onClose: () => void;
}): JSX.Element {
  const names = (channels.value ?? []).map(({ name }) => name);
  const boxes = Object.fromEntries(names.map((name) => [name, { type: "boolean", title: name }]));
  const rights: Record<string, Schema> = {
    role: named("Role"),
    ...(names.length > 0 && { channels: { title: "Only these channels", properties: boxes, required: names } }),
  };
  const taken = { field: "name", detail: "There is already a token of this name." };
  return (
    <FormDialog<Draft>
      title={isFirst ? "First token" : "New token"}
      hint={
        isFirst
          ? "It is an admin's, and this tab is signed in with it. From then on every other browser, script and player needs a token or a signed URL."
          : "A viewer only watches. An operator also changes what is on air, and the media. An admin also makes and deletes channels and tokens. With no channel ticked, it has them all."
      }
      schema={{ properties: { name: { type: "string" }, ...(!isFirst && rights) } }}
      initial={isFirst ? { name: "admin", role: "admin" } : { role: "operator" }}
      submit="Make token"
      check={(draft) => (tokens.some(({ name }) => name === draft.name) ? [taken] : checkName(draft))}
      call={({ name = "", role, channels = {} }) => {
        const only = Object.keys(channels).filter((name) => channels[name]);
        return call("put", TOKEN, { token: name }, { role, channels: only.length > 0 ? only : undefined }, CREATE_ONLY);
      }}
      fieldOf={({ field }, status) => (status === 412 ? "name" : field)}
      onReply={(reply) => {
        const made = reply as Token;
        if (isFirst) adoptToken(made.status.secret!);
        untold.value = [...untold.value, made];
        changes.value++;
      }}
      onClose={onClose}
    />
  );
}

function Secret({ made }: { made: Token }): JSX.Element {
  const secret = made.status.secret ?? "";
  return (
    <section class="panel padded secret" aria-label={`Secret of ${made.name}`}>
      <p role="status">
        <strong>Copy the secret of {made.name} now.</strong> The server does not keep it, so it cannot be shown again.
      </p>
      <div class="command">
        <pre>{secret}</pre>
        <CopyButton text={() => secret}>Copy</CopyButton>
        <button type="button" onClick={() => (untold.value = untold.value.filter((other) => other !== made))}>
          Done
        </button>
      </div>
    </section>
  );
}

export function Tokens(): JSX.Element {
  const { value: tokens, refusal } = useRead(
    (signal) => send(call("get", "/v1/tokens", {}), signal),
    [changes.value, useEvery(READ_EVERY_MS)],
  );
  const isOpen = !me.value?.name;
  return (
    <div class="page narrow">
      {untold.value.map((made) => (
        <Secret key={made.status.secret} made={made} />
      ))}
      <section class="panel" aria-label="Tokens">
        <header>
          <h2 class="grow">Tokens</h2>
          {tokens && (
            <Opener
              class="primary"
              dialog={(close) => <NewToken tokens={tokens} isFirst={isOpen && tokens.length === 0} onClose={close} />}
            >
              New token…
            </Opener>
          )}
        </header>
        <Complaint>{refusal?.message}</Complaint>
        {tokens?.length === 0 && (
          <Empty title="No tokens yet">
            <p>
              {isOpen
                ? "Whoever can reach this server is an admin. Once there is a token, everyone needs one."
                : "You are signed in with a token from the server's settings. Those are not listed here."}
            </p>
          </Empty>
        )}
        {tokens && tokens.length > 0 && (
          <Table class="tokens" headings={["Name", "Role", "Channels", "Made"]}>
            {tokens.map(({ name, role, channels, status }) => (
              <tr key={name}>
                <th scope="row">
                  <div class="line">
                    <Clipped>{name}</Clipped>
                    {name === me.value?.name && <Badge tone="plain">Yours</Badge>}
                  </div>
                </th>
                <td>{sentence(role)}</td>
                <td>
                  <Clipped>{channels?.join(", ") ?? "All"}</Clipped>
                </td>
                <td class="figure dim">{isoDay(status.created)}</td>
                <td>
                  <Action
                    class="quiet danger"
                    label={`Delete ${name}`}
                    call={call("delete", TOKEN, { token: name })}
                    confirm
                    onReply={(refusal) => (refusal ? tell(refusal) : changes.value++)}
                  >
                    Delete
                  </Action>
                </td>
              </tr>
            ))}
          </Table>
        )}
      </section>
    </div>
  );
}
