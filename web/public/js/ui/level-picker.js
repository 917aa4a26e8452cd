import { t } from "../i18n/index.js";
import { h } from "./dom.js";

const LEVELS = /** @type {const} */ (["beginner", "casual", "skilled", "expert", "champion"]);

/** A choice of the bots' levels. Its `value` is the level's number, from 1. */
export function levelPicker() {
  const options = LEVELS.map((name, index) =>
    h("option", { value: `${index + 1}` }, `${index + 1} · ${t(`bot.level.${name}`)}`),
  );
  return h("select", { class: "button", "aria-label": t("bot.levelLabel") }, ...options);
}
