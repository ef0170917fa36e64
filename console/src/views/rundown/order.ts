// Reordering a schedule.

import type { ScheduleEvent } from "../../api/types";

export function isHardStart(event: ScheduleEvent): boolean {
  return Boolean(event.start ?? event.repeat);
}

/**
 * Whether a follow-on may be taken from, or put at, this index. Between the event on air and the hard start that it
 * follows, that would change its start, and the schedule would rejoin with a cut.
 */
export function leavesAirAlone(events: ScheduleEvent[], onAir: string | undefined, index: number): boolean {
  const last = events.findIndex(({ id }) => id === onAir);
  if (index > last) return true;
  const first = events.findLastIndex((event, at) => at <= last && isHardStart(event));
  return first > 0 && index <= first;
}

/** Puts a follow-on before another event, or last. At the very top it takes over the start, since it has nothing to follow. */
export function moved(events: ScheduleEvent[], from: number, before: number): ScheduleEvent[] {
  const [event, top] = [events[from]!, events[0]!];
  const rest = events.toSpliced(from, 1);
  if (before > 0 || from === 0) return rest.toSpliced(before > from ? before - 1 : before, 0, event);
  return [
    { ...event, start: top.start, repeat: top.repeat },
    { ...top, start: undefined, repeat: undefined },
    ...rest.slice(1),
  ];
}

/** As part of the whole list, since the server starts one that is added singly at once if all before it are over. */
export function inserted(events: ScheduleEvent[], event: ScheduleEvent, before: number): ScheduleEvent[] {
  return moved([...events, event], events.length, before);
}
