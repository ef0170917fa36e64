// Live sources to cue: the channel's guests, and the senders on the network.

import type { JSX } from "preact";

import { CHANNEL, LAYER, call, urlOf } from "../../api/call";
import { send } from "../../api/client";
import { galleryChanges } from "../../api/live";
import type { Source } from "../../api/types";
import { FormDialog, checkName } from "../../form/dialog";
import { Action } from "../../ui/action";
import { CopyButton } from "../../ui/clipboard";
import { Opener } from "../../ui/dialog";
import { useEvery, useRead } from "../../ui/hooks";
import { Badge, Clipped, Complaint } from "../../ui/parts";
import { instant } from "../../words";
import { nextTransition } from "./cue";

const GUEST = `${CHANNEL}/guests/{guest}` as const;

export function Cameras({ channel, layer }: { channel: string; layer: number }): JSX.Element {
  const count = useEvery(2000);
  const { value: guests = [] } = useRead(
    (signal) => send(call("get", `${CHANNEL}/guests`, { channel }), signal),
    [channel, count, galleryChanges(channel).value],
  );
  const { value: senders, refusal } = useRead(
    (signal) => send(call("get", "/v1/network-sources", {}), signal),
    [count],
  );
  const cue = (source: Source, name: string): JSX.Element => (
    <Action
      call={call("put", `${LAYER}/next`, { channel, layer }, { source, transition: nextTransition.value })}
      label={`Cue ${name}`}
    >
      Cue
    </Action>
  );
  return (
    <div class="cameras">
      <div class="line">
        <h3 class="grow">Guests</h3>
        <Opener
          dialog={(close) => (
            <FormDialog<{ name: string; hours?: number }>
              title="Invite a guest"
              hint="Send them the link. They hear the program without their own voice."
              schema={{
                properties: { name: { type: "string" }, hours: { type: "number", title: "Hours that the link works" } },
              }}
              initial={{ hours: 24 }}
              submit="Make link"
              check={(draft) =>
                guests.some(({ name }) => name === draft.name)
                  ? [{ field: "name", detail: "A guest has this name already." }]
                  : checkName(draft)
              }
              call={({ name, hours = 24 }) =>
                call("put", GUEST, { channel, guest: name }, { valid_for_s: Math.round(hours * 3600) })
              }
              fieldOf={({ field }) => (field === "valid_for_s" ? "hours" : field)}
              onClose={close}
            />
          )}
        >
          Invite…
        </Opener>
      </div>
      <ul aria-label="Guests">
        {guests.map(({ name, url, connected, expires }) => (
          <li key={name}>
            <div class="line">
              <Clipped class="grow" title={`The link works until ${instant(expires, Date.now())}`}>
                {name}
              </Clipped>
              <Badge tone={connected ? "good" : "plain"}>
                {connected ? "Connected" : Date.parse(expires) < Date.now() ? "Expired" : "Away"}
              </Badge>
            </div>
            <div class="line">
              {cue({ type: "whip", name }, name)}
              {url && <CopyButton text={() => urlOf(url)}>Copy link</CopyButton>}
              <Action
                class="danger steady"
                call={call("delete", GUEST, { channel, guest: name })}
                label={`Remove ${name}`}
                confirm
              >
                Remove
              </Action>
            </div>
          </li>
        ))}
      </ul>
      <h3>On the network</h3>
      <Complaint>{refusal?.message}</Complaint>
      {!senders?.length && <p class="dim">{senders ? "No OMT or NDI source has been found." : "Searching…"}</p>}
      <ul aria-label="Sources on the network">
        {senders?.map(({ type, name }) => (
          <li key={`${type} ${name}`} class="line">
            <Clipped class="grow">{name}</Clipped>
            <span class="dim">{type.toUpperCase()}</span>
            {cue({ type, name }, name)}
          </li>
        ))}
      </ul>
    </div>
  );
}
