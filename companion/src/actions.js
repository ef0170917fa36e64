// Each action is one request.

import { GRAPHIC_LAYER, REPLAY_LAYER, choice, layer, number } from "./options.js";

/** @import { CompanionActionDefinition, CompanionActionDefinitions, CompanionOptionValues, SomeCompanionActionInputField } from "@companion-module/base" */
/** @import { Names, Send } from "./main.js" */

const OWN = "the scene's own";
const TRANSITION = [
  choice("transition", "Transition", [OWN, "cut", "mix", "move", "dip", "wipe", "push", "slide"]),
  number("frames", "Frames", 25, 1, 1000),
];
const SPEED = number("speed", "Speed, in percent", 50, -400, 400);
const SECONDS = number("seconds", "Seconds", 6, 1, 3600);

/** @param {CompanionOptionValues} options */
function take({ transition: type, frames }) {
  return type === OWN ? {} : { transition: type === "cut" ? { type } : { type, frames } };
}

/** @param {unknown} name */
const part = (name) => encodeURIComponent(String(name));

/** @param {Names} names @param {Send} send @param {(reason: string) => void} complain @returns {CompanionActionDefinitions} */
export function actions({ scenes, macros, cameras }, send, complain) {
  /**
   * @param {string} name @param {SomeCompanionActionInputField[]} options @param {(options: CompanionOptionValues) => Promise<unknown>} act
   * @returns {CompanionActionDefinition}
   */
  const action = (name, options, act) => ({
    name,
    options,
    callback: async ({ options }) => {
      try {
        await act(options);
      } catch (error) {
        complain(`${name}: ${/** @type {Error} */ (error).message}`);
      }
    },
  });
  const [scene, camera, replay] = [
    choice("scene", "Scene", scenes),
    choice("camera", "Camera", cameras),
    layer(REPLAY_LAYER),
  ];
  /** @param {string} id @param {string} label @param {string} usual @returns {SomeCompanionActionInputField} */
  const text = (id, label, usual) => ({ id, label, type: "textinput", default: usual, useVariables: true });
  return {
    preview: action("Scene: put in preview", [scene], (o) => send("PUT", "switcher", { preview: o.scene })),
    take_scene: action("Scene: take", [scene, ...TRANSITION], (o) =>
      send("POST", `scenes/${part(o.scene)}/take`, take(o)),
    ),
    take: action("Take the scene in preview", TRANSITION, (o) => send("POST", "switcher/take", take(o))),
    macro: action("Run a macro", [choice("macro", "Macro", macros)], (o) =>
      send("POST", `macros/${part(o.macro)}/run`),
    ),
    layer: action(
      "Layer: take its cue, pause or resume",
      [layer(10), choice("verb", "Action", ["take", "pause", "resume"])],
      (o) => send("POST", `layers/${part(o.layer)}/${part(o.verb)}`),
    ),
    clear: action("Layer: clear", [replay], (o) => send("DELETE", `layers/${part(o.layer)}`)),
    graphic: action(
      "Graphic: play, next or stop",
      [layer(GRAPHIC_LAYER), choice("verb", "Action", ["play", "next", "stop"])],
      (o) => send("POST", `layers/${part(o.layer)}/graphic/${part(o.verb)}`),
    ),
    graphic_field: action(
      "Graphic: set a field",
      [layer(GRAPHIC_LAYER), text("field", "Field", "name"), text("value", "Value", "")],
      (o) => send("POST", `layers/${part(o.layer)}/graphic/update`, { data: { [String(o.field)]: o.value } }),
    ),
    text: action("Text: change", [layer(GRAPHIC_LAYER), text("text", "Text", "")], (o) =>
      send("PATCH", `layers/${part(o.layer)}`, { source: { text: o.text } }),
    ),
    replay: action("Replay: play the last seconds", [replay, camera, SECONDS, SPEED], (o) =>
      send("PUT", `layers/${part(o.layer)}`, {
        source: { type: "replay", channel: o.camera, back_s: o.seconds, speed: Number(o.speed) / 100 },
      }),
    ),
    replay_angle: action("Replay: change the angle", [replay, camera], (o) =>
      send("PATCH", `layers/${part(o.layer)}`, { source: { channel: o.camera, output: null } }),
    ),
    replay_speed: action("Replay: change the speed", [replay, SPEED], (o) =>
      send("PATCH", `layers/${part(o.layer)}`, { source: { speed: Number(o.speed) / 100 } }),
    ),
    replay_step: action("Replay: step", [replay, number("frames", "Frames", 1, -1000, 1000)], (o) =>
      send("POST", `layers/${part(o.layer)}/jog`, { frames: o.frames }),
    ),
    highlight: action("Replay: mark the last seconds as a highlight", [camera, SECONDS], (o) =>
      send("POST", "highlights", { channel: o.camera, back_s: o.seconds, out: true }),
    ),
    schedule: action("Schedule", [choice("verb", "Action", ["take", "hold", "skip", "rejoin", "return"])], (o) =>
      send("POST", `schedule/${part(o.verb)}`),
    ),
  };
}
