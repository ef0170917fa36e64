// The fields that actions and feedbacks ask for.

/** @import { CompanionInputFieldDropdown, CompanionInputFieldNumber } from "@companion-module/base" */

/** The layers that the presets use. */
export const GRAPHIC_LAYER = 30;
export const REPLAY_LAYER = 20;

/** A name may also be typed, for one that is yet to be made. @param {string} id @param {string} label @param {string[]} names @returns {CompanionInputFieldDropdown} */
export function choice(id, label, names) {
  const choices = names.map((name) => ({ id: name, label: name }));
  return { id, label, type: "dropdown", choices, default: names[0] ?? "", allowCustom: true };
}

/** @param {string} id @param {string} label @param {number} usual @param {number} min @param {number} max @returns {CompanionInputFieldNumber} */
export function number(id, label, usual, min, max) {
  return { id, label, type: "number", default: usual, min, max };
}

/** @param {number} usual */
export const layer = (usual) => number("layer", "Layer", usual, 0, 2 ** 32 - 1);
