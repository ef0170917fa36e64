// A schedule, with what the server has worked out about it.

import { useMemo } from "preact/hooks";

import { type Call, SCHEDULE, call } from "../../api/call";
import { request, send } from "../../api/client";
import { asRunChanges, scheduleChanges } from "../../api/live";
import type { Channel, ScheduleEvent, Schemas } from "../../api/types";
import { timeRead } from "../../onair";
import { useEvery, useRead } from "../../ui/hooks";
import { episodeName } from "../../words";
import { titlesOf } from "./names";
import { type Airing, type Row, inTimeOrder } from "./times";

/** Files may arrive or go meanwhile. */
const CHECK_EVERY_MS = 20_000;
const DAY_MS = 86_400_000;

export interface Plan {
  schedule: Schemas["ScheduleReport"];
  tag: string;
  /** Both in order of time. */
  airings: Airing[] | undefined;
  rows: Row[];
  /** These by the event's id. */
  rowOf: Map<string, Row>;
  titles: Map<string, string>;
  findingsOf: Map<string, Schemas["Finding"][]>;
  now?: Airing;
  next?: Airing;
  hasRunOut: boolean;
}

function grouped<T extends { id: string }>(all: T[]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const each of all) (groups.get(each.id) ?? groups.set(each.id, []).get(each.id)!).push(each);
  return groups;
}

function airing(program: Schemas["Program"]): Airing {
  const { id, item, start, end } = program;
  return { id, item, title: episodeName(program), start: Date.parse(start), end: end ? Date.parse(end) : Infinity };
}

/** With the adverts, whose time would otherwise look like a gap or like part of the event before. */
function readPrograms(
  channel: Channel,
  period: { from?: string; until?: string },
  signal: AbortSignal,
): Promise<Schemas["Program"][]> {
  const query = { ...period, adverts: true };
  return send(call("get", `${SCHEDULE}/programs`, { channel: channel.name, query }), signal);
}

export function usePlan(channel: Channel): Plan | undefined {
  const [at, exists] = [{ channel: channel.name }, Boolean(channel.status.schedule)];
  const [changes, checks] = [scheduleChanges(channel.name).value, useEvery(CHECK_EVERY_MS)];
  const useWhileExists = <T>(read: (signal: AbortSignal) => Promise<T>, key?: number): T | undefined =>
    useRead(async (signal) => (exists ? read(signal) : undefined), [exists, changes, key]).value;

  const stored = useWhileExists(async (signal) => {
    const response = await request(call("get", SCHEDULE, at), { signal });
    return { schedule: (await response.json()) as Plan["schedule"], tag: response.headers.get("ETag") ?? "" };
  });
  const programs = useWhileExists((signal) => readPrograms(channel, {}, signal), checks);
  const findings = useWhileExists((signal) => send(call("get", `${SCHEDULE}/check`, at), signal), checks);
  const current = useWhileExists(
    (signal) => send(call("get", `${SCHEDULE}/now`, at), signal),
    asRunChanges(channel.name).value,
  );

  return useMemo(() => {
    if (!exists || !stored) return undefined;
    const airings = programs?.map(airing);
    const [now, next] = [current?.now, current?.next].map((program) => (program ? airing(program) : undefined));
    const events = stored.schedule.events ?? [];
    const actual = [next, now].filter((each) => each !== undefined);
    const rows = inTimeOrder(events, airings ?? [], actual, timeRead(channel));
    return {
      ...stored,
      airings,
      rows,
      rowOf: new Map(rows.map((row) => [row.id, row])),
      titles: titlesOf(events),
      findingsOf: grouped(findings ?? []),
      now,
      next,
      hasRunOut: Boolean(current) && !now && !next,
    };
  }, [exists, stored, programs, findings, current]);
}

/** The plan between two instants. Outside of them nothing is known, not even that there is a gap. */
export interface Stretch {
  from: number;
  until: number;
  airings: Airing[];
}

/** A plan follows repeats only for some days, so another stretch than the present one is asked for by itself. */
export function useStretch(
  channel: Channel,
  plan: Plan | undefined,
  from: number | null,
  span: number,
): Stretch | undefined {
  const { value } = useRead(
    async (signal) => {
      if (!plan || from === null) return undefined;
      const query = { from: new Date(from).toJSON(), until: new Date(from + span).toJSON() };
      const programs = await readPrograms(channel, query, signal);
      return { from, until: from + span, airings: programs.map(airing) };
    },
    [plan?.airings, from, span],
  );
  if (from !== null && value) return value;
  const now = timeRead(channel);
  return plan?.airings && { from: now - DAY_MS, until: now + DAY_MS, airings: plan.airings };
}

/** After the last in time, which need not be the last that is stored. */
export function appended(channel: Channel, plan: Plan, event: ScheduleEvent): Call {
  const [stored, last] = [plan.schedule.events ?? [], plan.rows.at(-1)];
  const before = last && stored[stored.indexOf(last.event) + 1]?.id;
  return call("post", `${SCHEDULE}/events`, { channel: channel.name }, { ...event, before });
}
