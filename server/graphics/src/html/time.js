// Puts a page's scripts on channel time. It runs before them, in one function with calls.js that is given `startMs`.
// CSS animations need none of this: they follow the frames' own times.
/* global startMs */
/* eslint no-unused-vars: ["error", { varsIgnorePattern: "^(runFrameCallbacks|seekSvgs|steerDate|restMs|settle)$" }] -- calls.js uses them */

try {
  void top.document;
} catch {
  // Another site's frame cannot be stepped from here, so it keeps real time.
  return;
}

const { Date: RealDate, setTimeout: realTimeout, MessageChannel: RealChannel, reportError: report } = window;
let nowMs = 0;
let dateOffsetMs = window === top ? startMs : top.Date.now();
let lastId = 0;
let isInTimer = false;
const timers = new Map();
const frameCallbacks = new Map();
const shadowRoots = new Set();

// Lets promises and messages have their turn.
const channel = new RealChannel();
const waiting = [];
channel.port1.onmessage = () => waiting.shift()();
const breathe = () =>
  new Promise((resolve) => {
    waiting.push(resolve);
    channel.port2.postMessage(0);
  });

function attempt(work) {
  try {
    return work();
  } catch (error) {
    report(error);
  }
}

const dateMs = () => Math.floor(dateOffsetMs + nowMs + 0.001);
window.Date = new Proxy(RealDate, {
  construct: (target, values, kind) => Reflect.construct(target, values.length ? values : [dateMs()], kind),
  apply: () => new RealDate(dateMs()).toString(),
});
RealDate.now = dateMs;
performance.now = () => nowMs;
const formatOf = Object.getOwnPropertyDescriptor(Intl.DateTimeFormat.prototype, "format").get;
Object.defineProperty(Intl.DateTimeFormat.prototype, "format", {
  get() {
    return (date = dateMs()) => formatOf.call(this)(date);
  },
});

const { formatToParts } = Intl.DateTimeFormat.prototype;
Intl.DateTimeFormat.prototype.formatToParts = function (date = dateMs()) {
  return formatToParts.call(this, date);
};
if (window.Temporal) {
  const { Now, Instant } = window.Temporal;
  Now.instant = () => Instant.fromEpochMilliseconds(dateMs());
  Now.zonedDateTimeISO = (zone = Now.timeZoneId()) => Now.instant().toZonedDateTimeISO(zone);
  for (const kind of ["DateTime", "Date", "Time"]) Now[`plain${kind}ISO`] = (zone) => Now.zonedDateTimeISO(zone)[`toPlain${kind}`]();
}

// Within the slack it is put right by a tenth of each step, since scripts time their animations by it.
function steerDate(wantedMs, byMs, slackMs) {
  const errorMs = wantedMs - (dateOffsetMs + nowMs + byMs);
  if (Math.abs(errorMs) > slackMs) dateOffsetMs += errorMs;
  else if (Math.abs(errorMs) > 0.5) dateOffsetMs += Math.sign(errorMs) * Math.min(Math.abs(errorMs), byMs / 10);
}

// Seeded, so that two renders are the same.
let seed = Math.floor(startMs) % 2147483646 + 1;
Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

function addTimer(repeats, work, delayMs, ...values) {
  // As in a browser, which also keeps a timer that sets itself from stopping time.
  const everyMs = Math.max(Number(delayMs) || 0, repeats || isInTimer ? 4 : 0);
  const run = typeof work === "function" ? () => work.apply(window, values) : () => (0, eval)(work);
  timers.set(++lastId, { dueMs: nowMs + everyMs, everyMs: repeats && everyMs, run });
  return lastId;
}
window.setTimeout = addTimer.bind(null, false);
window.setInterval = addTimer.bind(null, true);
window.requestIdleCallback = (work) => addTimer(false, work, 0, { didTimeout: false, timeRemaining: () => 1 });
window.clearTimeout = window.clearInterval = window.cancelIdleCallback = (id) => void timers.delete(Number(id));
window.requestAnimationFrame = window.webkitRequestAnimationFrame = (work) => (frameCallbacks.set(++lastId, work), lastId);
window.cancelAnimationFrame = window.webkitCancelAnimationFrame = (id) => void frameCallbacks.delete(id);
// Nobody is there to answer.
window.alert = window.confirm = window.prompt = window.print = () => null;

const { attachShadow } = Element.prototype;
Element.prototype.attachShadow = function (options) {
  const root = attachShadow.call(this, options);
  shadowRoots.add(new WeakRef(root));
  return root;
};

function nextTimer() {
  return [...timers].reduce((first, timer) => (first && first[1].dueMs <= timer[1].dueMs ? first : timer), null);
}

function setTime(ms) {
  nowMs = ms;
  // A script may begin one of their animations now.
  if (hasMovingSvg) seekSvgs();
}

async function passTime(byMs) {
  const untilMs = nowMs + byMs;
  for (let next; (next = nextTimer()) && next[1].dueMs <= untilMs + 1e-6; ) {
    const [id, timer] = next;
    setTime(Math.min(timer.dueMs, untilMs));
    if (timer.everyMs) timer.dueMs += timer.everyMs;
    else timers.delete(id);
    isInTimer = true;
    attempt(timer.run);
    await breathe();
    isInTimer = false;
  }
  setTime(untilMs);
}

function runFrameCallbacks() {
  for (const [id, work] of [...frameCallbacks]) {
    if (frameCallbacks.delete(id)) attempt(() => work(nowMs));
  }
}

function roots() {
  for (const root of shadowRoots) if (!root.deref()) shadowRoots.delete(root);
  return [document, ...[...shadowRoots].map((root) => root.deref())];
}

// SVG's own animations have a clock apart, in each outermost element.
const svgStartsMs = new WeakMap();
let hasMovingSvg = false;
function seekSvgs() {
  const svgs = roots().flatMap((root) => [...root.querySelectorAll("svg:not(svg svg):has(animate, animateMotion, animateTransform, set)")]);
  for (const svg of svgs) {
    if (!svgStartsMs.has(svg)) svgStartsMs.set(svg, nowMs);
    svg.pauseAnimations();
    svg.setCurrentTime((nowMs - svgStartsMs.get(svg)) / 1000);
  }
  hasMovingSvg = svgs.length > 0;
}

// How long it can be left alone.
function restMs() {
  const animations = roots().flatMap((root) => root.getAnimations());
  const isBusy = frameCallbacks.size || hasMovingSvg || animations.some((animation) => animation.playState === "running");
  return isBusy ? 0 : (nextTimer()?.[1].dueMs ?? Infinity) - nowMs;
}

// Lets what has arrived take effect, and makes it ask for the fonts and pictures that it lacks.
async function settle(mayWait) {
  await passTime(0);
  seekSvgs();
  document.documentElement?.getBoundingClientRect();
  const giveUp = new Promise((resolve) => realTimeout(resolve, mayWait ? 500 : 0));
  await Promise.race([document.fonts.ready, giveUp]);
  for (let turn = 0; turn < 10; turn++) await breathe();
}
