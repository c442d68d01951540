// Choosing a set of rules, and reading it.

import { byId, element } from "../board/dom.js";
import { ask, hello } from "./api.js";
import { dialog, field, sentence } from "./controls.js";

/** @type {Record<string, string>} */
const TITLES = {
  standard: "Nine Men's Morris",
  mylly: "Nine Men's Morris, safe mills",
  noflying: "Nine Men's Morris, no flying",
  lasker: "Lasker Morris",
  twelve: "Twelve Men's Morris",
  "morabaraba-gar": "Morabaraba, accepted rules",
  "one-time-mill": "One-time mill",
};

/** @param {string} rules A preset, and any switches. */
export function titleOf(rules) {
  const [preset, ...switches] = rules.split(" ");
  return [TITLES[preset] ?? preset.split("-").map(sentence).join(" "), ...switches].join(", ");
}

/** The fields `#PREFIX-preset` and `#PREFIX-switches`, as one value. @param {string} prefix */
export function rulesField(prefix) {
  const [preset, switches] = [field(`${prefix}-preset`), field(`${prefix}-switches`)];
  preset.append(...hello.presets.map((name) => new Option(titleOf(name), name)));
  return {
    get: () => `${preset.value} ${switches.value}`.trim(),
    /** @param {string} rules */
    set(rules) {
      const [name, ...rest] = rules.split(" ");
      [preset.value, switches.value] = [name, rest.join(" ")];
    },
  };
}

/** @param {string} rules */
export async function showRules(rules) {
  /** @type {[string, string[]]} */
  const [aim, paragraphs] = await ask("rules", rules);
  byId("rules-title").textContent = titleOf(rules);
  byId("rules-aim").textContent = aim;
  byId("rules-list").replaceChildren(...paragraphs.map((text) => element("li", "", text)));
  dialog("rules-dialog").showModal();
}
