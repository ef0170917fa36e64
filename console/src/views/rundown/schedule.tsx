import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { type Call, SCHEDULE, call } from "../../api/call";
import { fileSource } from "../../api/files";
import type { LiveChannel } from "../../api/live";
import { mayOperate } from "../../api/session";
import type { ScheduleEvent } from "../../api/types";
import { timeNow, timeRead } from "../../onair";
import { Action } from "../../ui/action";
import { Opener } from "../../ui/dialog";
import { Badge, Clipped, Empty, Toggle } from "../../ui/parts";
import { count, instant, length, sourceName } from "../../words";
import { BreakControls } from "./breaks";
import { EventDialog, OverrideDialog, RemoveDialog, ScheduleImport, SettingsDialog } from "./events";
import { storedName } from "./items";
import { RunningOrder } from "./list";
import { Breaks, Findings, Repeats } from "./marks";
import { withTitles } from "./names";
import { inserted, isHardStart, leavesAirAlone, moved } from "./order";
import { Outlook } from "./outlook";
import { type Plan, appended } from "./plan";
import { showing } from "./showing";
import type { Row } from "./times";

interface Props {
  channel: LiveChannel;
  plan: Plan;
}

function LiveControls({ channel }: { channel: LiveChannel }): JSX.Element {
  const [at, mode] = [{ channel: channel.name }, channel.status.schedule?.mode];
  return (
    <>
      <Action class="take" call={call("post", `${SCHEDULE}/take`, at)} confirm shortcut="T">
        Take next
      </Action>
      <Action call={call("post", `${SCHEDULE}/hold`, at)} pressed={mode === "hold"} disabled={mode === "hold"}>
        Hold
      </Action>
      <Action call={call("post", `${SCHEDULE}/skip`, at)} confirm>
        Skip
      </Action>
      <Action call={call("post", `${SCHEDULE}/rejoin`, at)} confirm>
        Rejoin
      </Action>
      <Opener dialog={(close) => <OverrideDialog channel={channel} onClose={close} />}>Override…</Opener>
    </>
  );
}

function OnAir({ channel, plan }: Props): JSX.Element {
  const { state, title, detail, end } = showing(channel, plan);
  const left = (end - timeNow(channel)) / 1000;
  return (
    <div class="line showing" role="group" aria-label="On the schedule's layer">
      <span class="dim figure">On air</span>
      {state && <Badge tone="warning">{state}</Badge>}
      <Clipped>{title}</Clipped>
      <Clipped class="grow dim">{detail}</Clipped>
      {left < Infinity && (
        <span class="figure" title="Time left">
          −{length(Math.ceil(left))}
        </span>
      )}
      <BreakControls channel={channel} />
    </div>
  );
}

function Cells({ channel, plan, row, edit }: Props & { row: Row; edit: () => void }): JSX.Element {
  const [{ id, event, airing }, now] = [row, timeRead(channel)];
  const start = airing?.start ?? event.start;
  const title = event.title || storedName(event.source);
  const playlist = event.source.type === "playlist" ? event.source : undefined;
  const detail = [
    title && sourceName(event.source),
    playlist?.resume && "resumes",
    playlist?.whole_items && "whole items",
  ];
  return (
    <>
      <span
        class={isHardStart(event) ? "figure start hard" : "figure start dim"}
        title={isHardStart(event) ? "A hard start" : "It follows on"}
      >
        {start && instant(start, now)}
      </span>
      <Clipped class={airing && airing.end <= now ? "title dim" : "title"}>{title || sourceName(event.source)}</Clipped>
      <Clipped class="grow dim">{detail.filter(Boolean).join(" · ")}</Clipped>
      {event.advert && <Badge tone="plain">Advert</Badge>}
      <Breaks row={row} />
      <Repeats plan={plan} row={row} />
      <Findings plan={plan} row={row} now={now} />
      <span class="figure dim length">
        {airing && airing.end < Infinity && length((airing.end - airing.start) / 1000)}
      </span>
      {mayOperate.value && (
        <button type="button" class="quiet" onClick={edit}>
          Edit…
        </button>
      )}
      <Action
        class="quiet danger"
        call={call("delete", `${SCHEDULE}/events/{event}`, { channel: channel.name, event: id })}
        confirm
      >
        Remove
      </Action>
    </>
  );
}

function Events({ channel, plan }: Props): JSX.Element {
  const at = { channel: channel.name };
  const events = useMemo(() => plan.rows.map(({ event }) => event), [plan]);
  const [edited, setEdited] = useState<ScheduleEvent | null>(null);
  const [onlyFound, setOnlyFound] = useState(false);
  const found = useMemo(() => plan.rows.filter(({ id }) => plan.findingsOf.has(id)), [plan]);
  const isFiltered = onlyFound && found.length > 0;
  const mayLand = (index: number): boolean => !isFiltered && leavesAirAlone(events, plan.now?.id, index);
  const rewrite = (events: ScheduleEvent[]): Call => call("patch", SCHEDULE, at, { events }, { "If-Match": plan.tag });
  function insert(path: string, before: number): Call {
    const event = { source: fileSource(path) };
    return before < events.length ? rewrite(inserted(events, event, before)) : appended(channel, plan, event);
  }
  return (
    <>
      <OnAir channel={channel} plan={plan} />
      <div class="line padded wraps">
        <LiveControls channel={channel} />
        <span class="dim figure">{count(events.length, "event")}</span>
        {found.length > 0 && (
          <Toggle isOn={onlyFound} set={setOnlyFound} class="caution">
            {found.length.toLocaleString("en")} to check
          </Toggle>
        )}
        <div class="line last">
          <Opener dialog={(close) => <EventDialog channel={channel} plan={plan} onClose={close} />}>Add event…</Opener>
          <Opener dialog={(close) => <ScheduleImport channel={channel} plan={plan} onClose={close} />}>Import…</Opener>
          <Opener class="quiet" dialog={(close) => <SettingsDialog channel={channel} plan={plan} onClose={close} />}>
            Settings…
          </Opener>
          <Opener
            class="quiet danger"
            label="Remove the schedule"
            dialog={(close) => <RemoveDialog channel={channel} plan={plan} onClose={close} />}
          >
            Remove…
          </Opener>
        </div>
      </div>
      {channel.status.schedule?.last_error && (
        <Clipped class="faulty padded-across">{`Last fault: ${withTitles(channel.status.schedule.last_error, plan.titles)}`}</Clipped>
      )}
      <Outlook channel={channel} plan={plan} />
      <RunningOrder
        key={`${isFiltered} ${Boolean(plan.now ?? plan.next)}`}
        label="Events"
        rows={isFiltered ? found : plan.rows}
        now={plan.now?.id}
        next={plan.next?.id}
        mayMove={(index) => !isHardStart(events[index]!) && mayLand(index)}
        mayLand={mayLand}
        hasRunOut={plan.hasRunOut}
        move={(from, before) => rewrite(moved(events, from, before))}
        insert={insert}
      >
        {(row) => <Cells channel={channel} plan={plan} row={row} edit={() => setEdited(row.event)} />}
      </RunningOrder>
      {edited && <EventDialog channel={channel} plan={plan} event={edited} onClose={() => setEdited(null)} />}
    </>
  );
}

export function Schedule({ channel, plan }: { channel: LiveChannel; plan?: Plan }): JSX.Element {
  if (plan) return <Events channel={channel} plan={plan} />;
  if (channel.status.schedule) return <Empty title="Reading the schedule…" />;
  return (
    <Empty title="This channel has no schedule">
      <p>
        A schedule plays events at set times, and fills the gaps. For clips one after another, a playlist is enough.
      </p>
      <div class="line">
        <Opener class="primary" dialog={(close) => <SettingsDialog channel={channel} onClose={close} />}>
          New schedule…
        </Opener>
        <Opener dialog={(close) => <ScheduleImport channel={channel} onClose={close} />}>Import…</Opener>
      </div>
    </Empty>
  );
}
