// A connection to one channel. It reads the channel several times a second, and at once after each action.

import { InstanceBase, InstanceStatus, runEntrypoint } from "@companion-module/base";

import { actions } from "./actions.js";
import { VARIABLES, feedbacks, variables } from "./feedbacks.js";
import { presets } from "./presets.js";

/** @import { SomeCompanionConfigField } from "@companion-module/base" */
/** @import { components } from "../../console/src/api/openapi.js" */
/** @typedef {components["schemas"]} Schemas */
/** @typedef {{ url?: string, channel?: string }} Config */
/** @typedef {{ token?: string }} Secrets */
/** @typedef {{ scenes: string[], macros: string[], cameras: string[] }} Names */
/** @typedef {{ channel: Schemas["ChannelReport"], tally: Schemas["SourceTally"][] }} State */
/** @typedef {(method: string, path: string, body?: object) => Promise<unknown>} Send */

const READ_EVERY_MS = 200;
const NAMES_EVERY_MS = 2000;
const PATIENCE_MS = 4000;

/** @extends {InstanceBase<Config, Secrets>} */
class Lamina extends InstanceBase {
  /** @type {Config & Secrets} */
  settings = {};
  /** Null while the server is lost, so that no button stays lit. @type {State | null} */
  state = null;
  /** As JSON. */
  names = "";
  namesReadAt = 0;
  /** @type {string | undefined} */
  trouble;
  isOver = false;
  wake = () => {};

  /** @returns {SomeCompanionConfigField[]} */
  getConfigFields() {
    return [
      { id: "url", type: "textinput", label: "Server", width: 8, default: "http://127.0.0.1:9400" },
      { id: "channel", type: "textinput", label: "Channel", width: 4, default: "" },
      { id: "token", type: "secret-text", label: "Token", width: 12, default: "" },
    ];
  }

  /** @param {Config} config @param {boolean} _isFirst @param {Secrets} secrets */
  async init(config, _isFirst, secrets) {
    await this.configUpdated(config, secrets);
    this.setVariableDefinitions(VARIABLES);
    this.define({ scenes: [], macros: [], cameras: [] });
    void this.keepReading();
  }

  /** @param {Config} config @param {Secrets} secrets */
  async configUpdated(config, secrets) {
    [this.settings, this.namesReadAt] = [{ ...config, ...secrets }, 0];
  }

  async destroy() {
    this.isOver = true;
  }

  /** A path is below the channel, unless it begins with a slash. @type {Send} */
  send = async (method, path, body) => {
    const { url = "", channel = "", token } = this.settings;
    if (!channel.trim()) throw new Error("Name a channel in the connection's settings.");
    const whole = path.startsWith("/")
      ? path
      : `/v1/channels/${encodeURIComponent(channel.trim())}${path && "/"}${path}`;
    const response = await fetch(url.trim().replace(/\/+$/, "") + whole, {
      method,
      headers: token ? { Authorization: `Bearer ${token.trim()}` } : {},
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const reply = /** @type {{ detail?: string } | null} */ (await response.json().catch(() => null));
    if (!response.ok) throw new Error(reply?.detail ?? `The server answers ${response.status}.`);
    if (method !== "GET") this.wake();
    return reply;
  };

  /** @param {Names} names */
  define(names) {
    if (this.names === JSON.stringify(names)) return;
    this.names = JSON.stringify(names);
    this.setActionDefinitions(actions(names, this.send, (reason) => this.log("error", reason)));
    this.setFeedbackDefinitions(feedbacks(names, () => this.state));
    this.setPresetDefinitions(presets(names));
  }

  async read() {
    const get = (/** @type {string} */ path) => this.send("GET", path);
    this.state = /** @type {State} */ ({ channel: await get(""), tally: await get("tally") });
    if (Date.now() - this.namesReadAt < NAMES_EVERY_MS) return;
    const lists = await Promise.all(["scenes", "macros", "/v1/channels"].map(get));
    const [scenes, macros, channels] = /** @type {Schemas["ChannelReport"][][]} */ (lists);
    const cameras = channels.filter(({ outputs }) => Object.values(outputs).some(({ type }) => type === "replay"));
    const namesOf = (/** @type {{ name: string }[]} */ all) => all.map(({ name }) => name);
    this.define({ scenes: namesOf(scenes), macros: namesOf(macros), cameras: namesOf(cameras) });
    this.namesReadAt = Date.now();
  }

  async keepReading() {
    while (!this.isOver) {
      const woken = new Promise((wake) => setTimeout((this.wake = () => wake(null)), READ_EVERY_MS));
      const trouble = await this.read().then(
        () => "",
        (/** @type {Error} */ error) => error.message,
      );
      if (trouble) this.state = null;
      if (trouble !== this.trouble)
        this.updateStatus(trouble ? InstanceStatus.ConnectionFailure : InstanceStatus.Ok, trouble);
      this.trouble = trouble;
      this.setVariableValues(variables(this.state));
      this.checkFeedbacks();
      await woken;
    }
  }
}

runEntrypoint(Lamina, []);
