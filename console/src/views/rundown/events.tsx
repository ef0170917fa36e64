// The dialogs of a schedule.

import type { JSX } from "preact";

import { CREATE_ONLY, SCHEDULE, call } from "../../api/call";
import { named, picked } from "../../api/spec";
import type { Channel, Doc, ScheduleEvent, Schemas } from "../../api/types";
import { FormDialog } from "../../form/dialog";
import { difference } from "../../form/values";
import { freeLayer } from "../../onair";
import { lastImport } from "./changes";
import { ImportDialog } from "./import";
import type { Plan } from "./plan";

const BROWSER_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

interface Props {
  channel: Channel;
  onClose: () => void;
}

export function SettingsDialog({ channel, plan, onClose }: Props & { plan?: Plan }): JSX.Element {
  const at = { channel: channel.name };
  return (
    <FormDialog<Doc>
      title={plan ? "Schedule settings" : "New schedule"}
      hint="The schedule takes over this layer. Filler plays in its gaps, and in place of what fails."
      schema={picked(named("Schedule"), (name) => name !== "events")}
      initial={
        plan
          ? { ...plan.schedule, events: undefined }
          : { layer: channel.layers[10] ? freeLayer(channel) : 10, time_zone: BROWSER_ZONE }
      }
      submit={plan ? "Save" : "Make schedule"}
      call={(draft, initial) =>
        plan ? call("patch", SCHEDULE, at, difference(initial, draft)) : call("put", SCHEDULE, at, draft, CREATE_ONLY)
      }
      onClose={onClose}
    />
  );
}

export function EventDialog({ channel, event, onClose }: Props & { event?: ScheduleEvent }): JSX.Element {
  const at = { channel: channel.name, event: event?.id ?? "" };
  return (
    <FormDialog<ScheduleEvent>
      title={event ? "Edit the event" : "Add an event"}
      hint="With no start, it follows the event before it."
      schema={picked(named("ScheduleEvent"), (name) => name !== "id" && name !== "import")}
      initial={event ?? { source: { type: "file", path: "" } }}
      submit={event ? "Save" : "Add"}
      call={(draft, initial) =>
        event
          ? call("patch", `${SCHEDULE}/events/{event}`, at, difference(initial, draft))
          : call("post", `${SCHEDULE}/events`, at, draft)
      }
      fieldOf={({ field }) => field.replace(/^events\[\d+\]\./, "")}
      onClose={onClose}
    />
  );
}

export function OverrideDialog({ channel, onClose }: Props): JSX.Element {
  return (
    <FormDialog<Schemas["Override"]>
      title="Override the schedule"
      hint="It goes on air at once, until it ends or you rejoin."
      schema={named("Override")}
      initial={{ source: { type: "file", path: "" } }}
      submit="Put on air"
      call={(draft) => call("post", `${SCHEDULE}/override`, { channel: channel.name }, draft)}
      onClose={onClose}
    />
  );
}

export function ScheduleImport({ channel, plan, onClose }: Props & { plan?: Plan }): JSX.Element {
  const zone = plan?.schedule.time_zone ?? "UTC";
  return (
    <ImportDialog
      hint="A CSV, M3U or ffplayout file. It replaces the earlier import of the same name and days, and the events between its own starts on the days that it names."
      route={`${SCHEDULE}/import`}
      initial={{ mode: "merge", time_zone: zone === "UTC" ? BROWSER_ZONE : zone }}
      onImported={(report) => (lastImport.value = { channel: channel.name, report })}
      call={(file, query) => call("post", `${SCHEDULE}/import`, { channel: channel.name, query }, file)}
      onClose={onClose}
    />
  );
}
