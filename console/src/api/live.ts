// The server's state. An event only says which channel to read again, and one loop does all reading, so an old reply
// never replaces a newer one. Positions and bit rates have no events, so all channels are also read once a second.

import { type Signal, signal } from "@preact/signals";

import { CHANNEL, call } from "./call";
import { Refusal, send, sleep } from "./client";
import { readEvents } from "./events";
import { me, signInReason, token } from "./session";
import type { Channel, Schemas } from "./types";

const POLL_MS = 1000;
/** A frozen server, or a pulled cable, closes no connection. */
const PATIENCE_MS = 5000;
/** Lets a burst of events share one reading. */
const REST_MS = 30;

export interface LiveChannel extends Channel {
  /** By `performance.now()`. */
  readAt: number;
}

/** Null until first read. */
export const channels = signal<LiveChannel[] | null>(null);
export const lostSince = signal<Date | null>(null);
/** Counts the event stream's beginnings, before each of which events may have been missed. */
export const connections = signal(0);

export function keyed<T>(initial: T): (key: string) => Signal<T> {
  const all = new Map<string, Signal<T>>();
  return (key) => all.get(key) ?? all.set(key, signal(initial)).get(key)!;
}

export const metersOf = keyed<Schemas["Meters"] | null>(null);
/** These count a channel's events, for views that read more than its report. */
export const scheduleChanges = keyed(0);
export const asRunChanges = keyed(0);
export const galleryChanges = keyed(0);

const ALL = Symbol();
const stale = new Set<string | typeof ALL>();
let waiting: (() => void)[] = [];
let wake = (): void => {};
let stream = new AbortController();
let contact = new AbortController();

/** For a change, which must not land once the operator has been told that the server is lost. */
export function untilLost(): AbortSignal {
  return contact.signal;
}

/** Resolves once what is shown is no older than this call, or the server is lost. */
export function refresh(channel: string | typeof ALL = ALL): Promise<void> {
  stale.add(channel);
  wake();
  return new Promise((resolve) => waiting.push(resolve));
}

async function read(wanted: (string | typeof ALL)[]): Promise<void> {
  const timeout = AbortSignal.timeout(PATIENCE_MS);
  const stamped = (report: Channel): LiveChannel => ({ ...report, readAt: performance.now() });
  const [only] = wanted;
  if (wanted.length === 1 && typeof only === "string" && channels.value?.some(({ name }) => name === only)) {
    const report = await send(call("get", CHANNEL, { channel: only }), timeout).catch(() => null);
    if (report) {
      channels.value = channels.value.map((old) => (old.name === only ? stamped(report) : old));
      return;
    }
  }
  if (!me.value || lostSince.value) me.value = await send(call("get", "/v1/me", {}), timeout);
  const reports = await send(call("get", "/v1/channels", {}), timeout);
  channels.value = reports.map(stamped).sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
}

async function keepReading(): Promise<void> {
  for (;;) {
    if (stale.size === 0) await new Promise<void>((resolve) => (wake = resolve));
    const [wanted, served] = [[...stale], waiting];
    stale.clear();
    waiting = [];
    try {
      await read(wanted);
      if (contact.signal.aborted) contact = new AbortController();
      lostSince.value = signInReason.value = null;
    } catch (error) {
      stream.abort();
      if (Refusal.from(error).status === 401) {
        // Changes go on, since one of them may be making the first token, whose secret is in its reply.
        signInReason.value = token.value ? "The server no longer accepts this token." : "";
      } else {
        contact.abort();
        lostSince.value ??= new Date();
      }
    }
    served.forEach((resolve) => resolve());
    await sleep(REST_MS);
  }
}

function onEvent(event: Schemas["Event"]): void {
  if (event.type === "state") {
    connections.value++;
    void refresh();
    // A change of role ends the stream.
    send(call("get", "/v1/me", {})).then((now) => (me.value = now), Refusal.from);
  } else if (event.type === "meters") {
    metersOf(event.channel).value = event.resource;
  } else {
    if (event.type.startsWith("schedule_")) scheduleChanges(event.channel).value++;
    if (event.type === "as_run") asRunChanges(event.channel).value++;
    if (event.type === "gallery_changed") galleryChanges(event.channel).value++;
    void refresh(event.channel);
  }
}

function isWatched(): boolean {
  return !document.hidden && signInReason.value === null;
}

async function keepListening(): Promise<void> {
  for (; ; await sleep(POLL_MS / 2)) {
    if (!isWatched() || lostSince.value) continue;
    stream = new AbortController();
    await readEvents(stream.signal, onEvent);
    void refresh();
  }
}

export function connect(): void {
  void refresh();
  void keepReading();
  void keepListening();
  setInterval(() => isWatched() && void refresh(), POLL_MS);
  // Nobody sees a hidden tab's meters.
  document.addEventListener("visibilitychange", () => (document.hidden ? stream.abort() : void refresh()));
}
