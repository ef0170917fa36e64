// The badges in an event's row.

import type { JSX } from "preact";

import type { Schemas } from "../../api/types";
import { Badge, type Tone } from "../../ui/parts";
import { count, instant, isoDay, length, sentence } from "../../words";
import { breakLength, breaksOf } from "./items";
import { eventName, withTitles } from "./names";
import type { Plan } from "./plan";
import type { Row } from "./times";

const TONES: Record<Schemas["FindingKind"], Tone> = {
  gap: "warning",
  overlap: "warning",
  trim: "warning",
  late: "warning",
  subtitles: "warning",
  missing: "fault",
  unplayable: "fault",
};
const MOST_TOLD = 6;

interface Props {
  plan: Plan;
  row: Row;
}

export function Repeats({ plan, row: { event, head } }: Props): JSX.Element | null {
  if (!head.repeat) return null;
  const [{ time, every_s, last_time, days, from, until }, zone] = [head.repeat, plan.schedule.time_zone ?? "UTC"];
  const when = [
    days?.length ? days.map(sentence).join(", ") : "Every day",
    `at ${time} in ${zone}`,
    every_s && `and then every ${length(every_s)} until ${last_time ?? "midnight"}`,
    from && `from ${from}`,
    until && `until ${until}`,
  ]
    .filter(Boolean)
    .join(" ");
  return event === head ? (
    <Badge tone="plain" title={when}>
      Repeats
    </Badge>
  ) : (
    <Badge tone="plain" title={`It repeats with “${eventName(head)}”: ${when}`}>
      Follows a repeat
    </Badge>
  );
}

export function Breaks({ row: { event } }: Pick<Props, "row">): JSX.Element | null {
  const lines = breaksOf(event).map((stop) => {
    const seconds = breakLength(stop);
    return `After ${length(stop.at_s)}${seconds < Infinity ? `, for ${length(seconds)}` : ""}`;
  });
  if (lines.length === 0) return null;
  return (
    <Badge tone="plain" title={lines.join("\n")}>
      {count(lines.length, "break")}
    </Badge>
  );
}

/** A repeat may have a gap on one day and not on another, so each is told with its time. */
export function Findings({ plan, row: { id, head, airing }, now }: Props & { now: number }): JSX.Element {
  const all = plan.findingsOf.get(id) ?? [];
  return (
    <>
      {[...new Set(all.map(({ kind }) => kind))].map((kind) => {
        const found = all.filter((finding) => finding.kind === kind);
        const isTimed = kind === "gap" || kind === "overlap";
        const lines = found.map(
          ({ at, detail }) => (isTimed && at ? `${instant(at, now)}: ` : "") + withTitles(detail, plan.titles),
        );
        const first = found[0]!.at;
        const isLater = isTimed && head.repeat && first && airing && Date.parse(first) > airing.end + 1000;
        return (
          <Badge key={kind} tone={TONES[kind]} title={lines.slice(0, MOST_TOLD).join("\n")}>
            {sentence(kind) + (isLater ? ` on ${isoDay(first)}` : "")}
          </Badge>
        );
      })}
    </>
  );
}
