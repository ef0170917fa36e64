// What lights a button, and the variables that it can show.

import { combineRgb } from "@companion-module/base";

import { GRAPHIC_LAYER, REPLAY_LAYER, choice, layer } from "./options.js";

/** @import { CompanionFeedbackDefinition, CompanionFeedbackDefinitions, CompanionOptionValues, CompanionVariableValues, SomeCompanionFeedbackInputField } from "@companion-module/base" */
/** @import { Names, State } from "./main.js" */

export const RED = { bgcolor: combineRgb(200, 0, 0) };
export const GREEN = { bgcolor: combineRgb(0, 130, 0) };

/** @param {Names} names @param {() => State | null} current @returns {CompanionFeedbackDefinitions} */
export function feedbacks({ scenes, cameras }, current) {
  /**
   * @param {string} name @param {typeof RED} defaultStyle @param {SomeCompanionFeedbackInputField[]} options
   * @param {(state: State, options: CompanionOptionValues) => unknown} holds @returns {CompanionFeedbackDefinition}
   */
  const feedback = (name, defaultStyle, options, holds) => ({
    type: "boolean",
    name,
    defaultStyle,
    options,
    callback: ({ options }) => {
      const state = current();
      return Boolean(state && holds(state, options));
    },
  });
  const [scene, source] = [choice("scene", "Scene", scenes), choice("source", "Source, as tally names it", cameras)];
  return {
    program: feedback(
      "Scene is on program",
      RED,
      [scene],
      ({ channel }, o) => channel.status.switcher.program === o.scene,
    ),
    preview: feedback(
      "Scene is in preview",
      GREEN,
      [scene],
      ({ channel }, o) => channel.status.switcher.preview === o.scene,
    ),
    source_program: feedback(
      "Source is on program",
      RED,
      [source],
      ({ tally }, o) => tally.find((it) => it.source === o.source)?.program,
    ),
    source_preview: feedback(
      "Source is in preview",
      GREEN,
      [source],
      ({ tally }, o) => tally.find((it) => it.source === o.source)?.preview,
    ),
    cued: feedback("Layer has a cue", GREEN, [layer(10)], ({ channel }, o) => channel.layers[String(o.layer)]?.next),
    graphic: feedback("Graphic is playing", RED, [layer(GRAPHIC_LAYER)], ({ channel }, o) => {
      const source = channel.layers[String(o.layer)]?.source;
      return source?.type === "html" && source.playing;
    }),
    replay: feedback(
      "Replay of a camera is on air",
      RED,
      [layer(REPLAY_LAYER), choice("camera", "Camera", cameras)],
      ({ channel }, o) => {
        const source = channel.layers[String(o.layer)]?.source;
        return source?.type === "replay" && source.channel === o.camera;
      },
    ),
    schedule: feedback(
      "Schedule is in a mode",
      RED,
      [choice("mode", "Mode", ["hold", "override", "auto"])],
      ({ channel }, o) => channel.status.schedule?.mode === o.mode,
    ),
  };
}

export const VARIABLES = [
  { variableId: "program", name: "The scene on program" },
  { variableId: "preview", name: "The scene in preview" },
  { variableId: "time_left", name: "Time left of the highest layer that will end" },
  { variableId: "event", name: "The schedule's event on air" },
];

/** @param {State | null} state @returns {CompanionVariableValues} */
export function variables(state) {
  const { switcher, schedule } = state?.channel.status ?? {};
  const layers = Object.values(state?.channel.layers ?? {});
  const left = Math.ceil(layers.findLast(({ status }) => status.time_left_s != null)?.status.time_left_s ?? NaN);
  return {
    program: switcher?.program ?? "",
    preview: switcher?.preview ?? "",
    time_left: Number.isNaN(left) ? "" : `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`,
    event: schedule?.on_air?.title ?? "",
  };
}
