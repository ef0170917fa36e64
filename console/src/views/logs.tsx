// The as-run logs of channels that have been deleted.

import type { JSX } from "preact";

import { CHANNEL, call } from "../api/call";
import { send } from "../api/client";
import { channels } from "../api/live";
import { mayAdminister } from "../api/session";
import type { Schemas } from "../api/types";
import { FormDialog } from "../form/dialog";
import { Opener } from "../ui/dialog";
import { useRead } from "../ui/hooks";
import { Empty } from "../ui/parts";
import { isoDay } from "../words";
import { AsRun } from "./rundown/asrun";

function useKeptLogs(): Schemas["AsRunSummary"][] | undefined {
  const names = channels.value?.map(({ name }) => name).join();
  const { value } = useRead((signal) => send(call("get", "/v1/as-run", {}), signal), [names]);
  return value?.filter((log) => log.channel_removed);
}

export function KeptLogs(): JSX.Element | null {
  const logs = useKeptLogs();
  if (!logs?.length) return null;
  return (
    <p class="dim">
      As-run logs of deleted channels:
      {logs.map(({ channel }, index) => (
        <>
          {index > 0 ? ", " : " "}
          <a href={`#/as-run/${channel}`}>{channel}</a>
        </>
      ))}
    </p>
  );
}

export function KeptLog({ name }: { name: string }): JSX.Element | null {
  const logs = useKeptLogs();
  const log = logs?.find(({ channel }) => channel === name);
  if (!log) return logs ? <Empty title="No deleted channel of this name has an as-run log" /> : null;
  return (
    <div class="with-side">
      <section class="panel grow" aria-label={`As-run log of ${name}`}>
        <header>
          <h2>As-run log</h2>
          <span class="grow">{`${name}, from ${isoDay(log.first_start)} to ${isoDay(log.last_start)}`}</span>
          {mayAdminister.value && (
            <Opener
              class="quiet danger"
              dialog={(close) => (
                <FormDialog<{ name?: string }>
                  title={`Clear the log of ${name}`}
                  hint="All of its days are lost. Type the channel's name to go on."
                  schema={{ properties: { name: { type: "string" } } }}
                  initial={{}}
                  submit="Clear log"
                  check={(typed) => (typed.name === name ? [] : [{ field: "name", detail: "That is not its name." }])}
                  call={() => call("delete", `${CHANNEL}/as-run`, { channel: name })}
                  onClose={close}
                  onDone={() => (location.hash = "#/")}
                />
              )}
            >
              Clear…
            </Opener>
          )}
        </header>
        <AsRun channel={name} at={log.last_start} />
      </section>
    </div>
  );
}
