import { slidySimLink } from "../formats/slidysim.js";
import { t } from "../i18n/index.js";
import { copyButton } from "./copy-button.js";

/**
 * Copies a link that plays a solve on SlidySim's site.
 * @param {import("../practice/solve.js").PlayedBoard} played
 */
export function slidySimButton(played) {
  /** @type {Promise<string> | undefined} */
  let making;
  const link = () => {
    making ??= slidySimLink(played);
    return making;
  };
  const element = copyButton(t("share.slidySim"), link, "quiet");
  // Safari copies only within the press itself, so the link is made just before it.
  for (const type of ["pointerdown", "focus"]) element.addEventListener(type, link);
  return element;
}
