// A schedule, with what the server has worked out about it.

import { useMemo } from "preact/hooks";

import { SCHEDULE, call } from "../../api/call";
import { request, send } from "../../api/client";
import { asRunChanges, scheduleChanges } from "../../api/live";
import type { Channel, Schemas } from "../../api/types";
import { useEvery, useRead } from "../../ui/hooks";

/** Files may arrive or go meanwhile. */
const CHECK_EVERY_MS = 20_000;

/** In ms since 1970. */
export interface Airing {
  id: string;
  title: string;
  start: number;
  end: number;
}

export interface Plan {
  schedule: Schemas["ScheduleReport"];
  tag: string;
  /** In order of time. */
  airings: Airing[];
  /** Both by the event's id. */
  airingsOf: Map<string, Airing[]>;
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

function airing({ id, title, start, end }: Schemas["Program"]): Airing {
  return { id, title, start: Date.parse(start), end: end ? Date.parse(end) : Infinity };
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
  const programs = useWhileExists((signal) => send(call("get", `${SCHEDULE}/programs`, at), signal), checks);
  const findings = useWhileExists((signal) => send(call("get", `${SCHEDULE}/check`, at), signal), checks);
  const current = useWhileExists(
    (signal) => send(call("get", `${SCHEDULE}/now`, at), signal),
    asRunChanges(channel.name).value,
  );

  return useMemo(() => {
    if (!exists || !stored) return undefined;
    const airings = (programs ?? []).map(airing);
    const [now, next] = [current?.now, current?.next].map((program) => (program ? airing(program) : undefined));
    return {
      ...stored,
      airings,
      airingsOf: grouped(airings),
      findingsOf: grouped(findings ?? []),
      now,
      next,
      hasRunOut: Boolean(current) && !now && !next,
    };
  }, [exists, stored, programs, findings, current]);
}
