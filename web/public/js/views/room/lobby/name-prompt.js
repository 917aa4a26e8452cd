import { t } from "../../../i18n/index.js";
import { chosenName } from "../../../session/identity.js";
import { h } from "../../../ui/dom.js";
import { nameEditor } from "../../../ui/name-editor.js";

/**
 * Asks a guest who still has a generated name what the others should call them. It stays once they
 * have answered, so that a slip can be put right.
 * @param {import("../../../router.js").ViewContext} context
 * @returns {import("../screen.js").Part & { isWanted: () => boolean }}
 */
export function namePrompt({ connection, signal }) {
  const isAsked = !chosenName();
  const question = t("lobby.askName");
  const field = nameEditor(connection, { signal, label: question });
  const caption = h("span", { "aria-hidden": "true" }, question);
  const element = h("div", { class: "name-prompt" }, caption, field);
  const isWanted = () => isAsked && !connection.registered;
  return {
    element,
    isWanted,
    draw({ room }) {
      element.hidden = !isWanted() || !room.mine || room.kind !== "hosted";
    },
  };
}
