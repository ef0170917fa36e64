// What Lamina calls: it steps the page, and speaks to it as a CasparCG template or as an OGraf graphic.
/* global attempt, breathe, passTime, runFrameCallbacks, restMs, settle, nowMs, dateOffsetMs: writable, play, next, update, remove */

// Templates look for this to tell that they are on air.
window.caspar ??= {};

function templateData(fields) {
  const xml = new Document();
  const add = (parent, name, attributes) => {
    const element = parent.appendChild(xml.createElementNS(null, name));
    Object.entries(attributes).forEach(([key, value]) => element.setAttribute(key, value));
    return element;
  };
  const root = add(xml, "templateData", {});
  for (const [id, value] of Object.entries(fields)) {
    add(add(root, "componentData", { id }), "data", { id: "text", value: typeof value === "string" ? value : JSON.stringify(value) });
  }
  return new XMLSerializer().serializeToString(xml);
}

// The browser's own, which would end the page's loading.
const browsersStop = window.stop;
// By their bare names, since one that is declared with `const` is not a property of the window.
const standard = { play: () => play, stop: () => stop, next: () => next, update: () => update, remove: () => remove };

function functionNamed(name) {
  const keys = name.split(".");
  const owner = keys.slice(0, -1).reduce((object, key) => object?.[key], window);
  try {
    const work = Object.hasOwn(standard, name) ? standard[name]() : owner[keys.at(-1)];
    return work === browsersStop ? null : work.bind(owner);
  } catch {
    return null;
  }
}

function casparTemplate(format) {
  const invoke = (name, values) => {
    const work = functionNamed(name);
    if (work) work(...values);
    else console.error(`the page has no function ${name}`);
  };
  const text = (data) => (typeof data === "string" ? data : format === "xml" ? templateData(data) : JSON.stringify(data));
  return {
    canPlay: () => functionNamed("play"),
    play: () => invoke("play", []),
    stop: () => invoke("stop", []),
    next: () => invoke("next", []),
    update: ({ data }) => invoke("update", [text(data)]),
    invoke: ({ name, args }) => invoke(name, args),
    close: () => functionNamed("remove")?.(),
  };
}

function checked(reply) {
  if (reply?.statusCode >= 400) throw new Error(`the graphic answers ${reply.statusCode}: ${reply.statusMessage ?? ""}`);
}

function ografGraphic({ main, data, size: [width, height] }) {
  const load = async () => {
    customElements.define("ograf-graphic", (await import(new URL(main, location.href))).default);
    const element = document.createElement("ograf-graphic");
    element.style.cssText = "position: absolute; inset: 0; display: block; overflow: hidden";
    document.body.append(element);
    // Even when it is rendered offline, it is driven as if in real time.
    const renderCharacteristics = { resolution: { width, height } };
    checked(await element.load({ data: data ?? {}, renderType: "realtime", renderCharacteristics }));
    return element;
  };
  const loaded = load();
  loaded.catch((error) => (failure = String(error)));
  // An action does not wait for the one before it to end.
  const act = (name, more) => (call) => void loaded.then((element) => element[name]({ ...more(call), skipAnimation: call.skip_animation })).then(checked);
  return {
    canPlay: () => true,
    play: act("playAction", ({ step }) => ({ goto: step })),
    stop: act("stopAction", () => ({})),
    next: act("playAction", () => ({ delta: 1 })),
    update: act("updateAction", ({ data }) => ({ data })),
    invoke: act("customAction", ({ name, args }) => ({ id: name, payload: args[0] ?? {} })),
    close: () => act("dispose", () => ({}))({}),
  };
}

let graphic = casparTemplate("json");
let failure = null;

const lamina = {
  load(settings) {
    graphic = settings.main ? ografGraphic(settings) : casparTemplate(settings.format);
    if (!settings.main && settings.data !== null) attempt(() => graphic.update(settings));
  },
  failure: () => failure,
  // A plain page has nothing to be told.
  start: (call) => void (graphic.canPlay() && attempt(() => graphic.play(call))),
  settle,
  async step({ byMs, dateMs, slackMs, calls }) {
    if (Math.abs(dateOffsetMs + nowMs + byMs - dateMs) > slackMs) dateOffsetMs = dateMs - nowMs - byMs;
    await passTime(byMs);
    for (const call of calls) {
      attempt(() => graphic[call.type](call));
      await breathe();
      await passTime(0);
    }
    runFrameCallbacks();
    const frames = Array.from({ length: window.length }, (_, index) => window[index]);
    const rests = frames.map(async (frame) => frame.__lamina.step({ byMs, dateMs, slackMs, calls: [] }));
    const others = (await Promise.allSettled(rests)).map((rest) => rest.value ?? Infinity);
    return Math.min(restMs(), ...others, 1e9);
  },
  close() {
    attempt(graphic.close);
    return breathe();
  },
};
Object.defineProperty(window, "__lamina", { value: lamina });
