// Buttons that are ready to drag onto a page.

import { combineRgb } from "@companion-module/base";

import { GREEN, RED } from "./feedbacks.js";
import { GRAPHIC_LAYER, REPLAY_LAYER } from "./options.js";

/** @import { CompanionOptionValues, CompanionPresetDefinitions } from "@companion-module/base" */
/** @import { Names } from "./main.js" */

/** @param {Names} names @returns {CompanionPresetDefinitions} */
export function presets({ scenes, macros, cameras }) {
  /** @type {CompanionPresetDefinitions} */
  const all = {};
  /** @param {string} category @param {string} text @param {string} actionId @param {CompanionOptionValues} options @param {string} [feedbackId] @param {CompanionOptionValues} [lit] */
  function add(category, text, actionId, options, feedbackId, lit = options) {
    all[`${category}: ${text}`] = {
      type: "button",
      category,
      name: text,
      style: { text, size: "auto", color: combineRgb(255, 255, 255), bgcolor: combineRgb(0, 0, 0) },
      steps: [{ down: [{ actionId, options }], up: [] }],
      feedbacks: feedbackId ? [{ feedbackId, options: lit, style: feedbackId === "preview" ? GREEN : RED }] : [],
    };
  }
  for (const scene of scenes) {
    add("Preview", scene, "preview", { scene }, "preview");
    add("Program", scene, "take_scene", { scene, transition: "cut", frames: 25 }, "program", { scene });
  }
  for (const [text, transition] of Object.entries({ Take: "the scene's own", Cut: "cut", Mix: "mix", Move: "move" })) {
    add("Takes", text, "take", { transition, frames: 25 });
  }
  macros.forEach((macro) => add("Macros", macro, "macro", { macro }));
  add("Graphics", "Play", "graphic", { layer: GRAPHIC_LAYER, verb: "play" }, "graphic", { layer: GRAPHIC_LAYER });
  add("Graphics", "Next", "graphic", { layer: GRAPHIC_LAYER, verb: "next" });
  add("Graphics", "Stop", "graphic", { layer: GRAPHIC_LAYER, verb: "stop" });
  const layer = REPLAY_LAYER;
  for (const camera of cameras) {
    add("Replay", `Replay ${camera}`, "replay", { layer, camera, seconds: 6, speed: 50 });
    add("Replay", `Angle ${camera}`, "replay_angle", { layer, camera }, "replay");
    add("Replay", `Mark ${camera}`, "highlight", { camera, seconds: 6 });
  }
  [-100, 25, 50, 100].forEach((speed) => add("Replay", `${speed} %`, "replay_speed", { layer, speed }));
  add("Replay", "Back to live", "clear", { layer });
  add("Schedule", "Hold", "schedule", { verb: "hold" }, "schedule", { mode: "hold" });
  ["Take", "Skip", "Rejoin"].forEach((text) => add("Schedule", text, "schedule", { verb: text.toLowerCase() }));
  return all;
}
