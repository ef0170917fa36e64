// The server names events and items by their ids, and the operator knows them by their titles.

import type { ScheduleEvent } from "../../api/types";
import { sourceName } from "../../words";

export function eventName({ title, source }: ScheduleEvent): string {
  return title || sourceName(source);
}

/** `titles` has them by id, or by a place like `events[3]`. A place may come with a field, or with its title already. */
export function withTitles(message: string, titles: Map<string, string>): string {
  return message.replace(/`([^`]+)`|(events\[\d+\])(?:\.\w+| \(".*?"\))?/g, (whole, id?: string, place?: string) => {
    const title = titles.get(id ?? place!);
    return title ? `“${title}”` : id ? `“${id}”` : whole;
  });
}

export function titlesOf(events: ScheduleEvent[]): Map<string, string> {
  return new Map(
    events.flatMap((event, index) => [event.id ?? "", `events[${index}]`].map((key) => [key, eventName(event)])),
  );
}
