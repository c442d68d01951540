// Choosing a set of rules, and reading it.

import { byId, element } from "../board/dom.js";
import { ask, hello } from "./api.js";
import { dialog, field, sentence } from "./controls.js";
import { messages, t, tell } from "./words.js";

/** @param {string} rules A preset, and any switches. */
export function titleOf(rules) {
  const [preset, ...switches] = rules.split(" ");
  const title = `preset-${preset}` in messages ? t(`preset-${preset}`) : preset.split("-").map(sentence).join(" ");
  return [title, ...switches].join(", ");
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
  const [aim, paragraphs] = await ask("rules", rules);
  byId("rules-title").textContent = titleOf(rules);
  byId("rules-aim").textContent = tell(aim);
  byId("rules-list").replaceChildren(...paragraphs.map((it) => element("li", "", tell(it))));
  dialog("rules-dialog").showModal();
}
