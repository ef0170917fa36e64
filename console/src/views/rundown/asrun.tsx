// A day of the as-run log, the latest first.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { CHANNEL, type Call, call } from "../../api/call";
import { Refusal, readPages, request } from "../../api/client";
import { asRunChanges } from "../../api/live";
import { tell, useRead } from "../../ui/hooks";
import { Badge, Clipped, Complaint, Empty } from "../../ui/parts";
import { Rows } from "../../ui/rows";
import { isoDay, length, sentence, timeOfDay } from "../../words";

const FAULTS = ["failed", "feed_lost", "stand_in", "interrupted"];

/** A plain link could not send the token. */
async function download(call: Call, name: string): Promise<void> {
  const href = URL.createObjectURL(await (await request(call)).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** It opens on the day of `at`. */
export function AsRun({ channel, at }: { channel: string; at: number | string }): JSX.Element {
  const [chosen, choose] = useState("");
  const day = chosen || isoDay(at);
  const names = {
    channel,
    query: { from: new Date(`${day}T00:00`).toJSON(), until: new Date(`${day}T24:00`).toJSON() },
  };
  const { value: entries, refusal } = useRead(
    async (signal) => (await readPages(call("get", `${CHANNEL}/as-run`, names), signal)).reverse(),
    [day, asRunChanges(channel).value],
  );
  const save = (): void =>
    void download(call("get", `${CHANNEL}/as-run.csv`, names), `${channel}-${day}.csv`).catch((error) =>
      tell(Refusal.from(error)),
    );
  return (
    <>
      <div class="line padded">
        <input
          type="date"
          aria-label="Day"
          defaultValue={day}
          onChange={({ currentTarget }) => choose(currentTarget.value)}
        />
        <span class="grow" />
        <button type="button" onClick={save}>
          Download CSV
        </button>
      </div>
      <Complaint>{refusal?.message}</Complaint>
      {entries?.length === 0 ? (
        <Empty title="Nothing was logged on this day">
          <p>The log holds what a schedule has put on air.</p>
        </Empty>
      ) : (
        <Rows
          label="As-run log"
          rows={entries ?? []}
          height={32}
          keyOf={({ start, id, item, frames }) => `${start} ${id} ${item ?? ""} ${frames}`}
        >
          {(entry) => (
            <div class={entry.on_air ? "row listed now" : "row listed"}>
              <span class="mark">{entry.on_air && <Badge tone="air">Now</Badge>}</span>
              <span class="figure">{timeOfDay(entry.start)}</span>
              <Clipped class="title">{entry.title || entry.source}</Clipped>
              <Clipped class="grow dim">
                {entry.detail ?? (entry.title && entry.title !== entry.source ? entry.source : "")}
              </Clipped>
              {entry.reason && (
                <Badge tone={FAULTS.includes(entry.reason) ? "fault" : "warning"}>{sentence(entry.reason)}</Badge>
              )}
              <span class="dim length">{sentence(entry.kind)}</span>
              <span class="figure dim length">
                {entry.on_air ? "" : entry.frames === 0 ? "Not aired" : length(entry.duration_s)}
              </span>
            </div>
          )}
        </Rows>
      )}
    </>
  );
}
