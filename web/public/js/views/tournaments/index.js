import { t } from "../../i18n/index.js";
import { api } from "../../net/api.js";
import { ownToken } from "../../session/identity.js";
import { button, h, setText } from "../../ui/dom.js";
import { note, panel } from "../../ui/records.js";
import { creationDialog, PRESETS } from "./create.js";
import { summaryRow } from "./summary.js";

/** @import { Summary } from "../../tournament/types.js" */

/**
 * Where a tournament is made, and where the listed ones and one's own are found.
 * @param {import("../../router.js").ViewContext} context
 */
export function mount(context) {
  const { root, connection, signal } = context;
  const dialog = creationDialog(context);
  const presets = PRESETS.map((preset) => {
    const title = h("b", {}, t(`tournaments.preset.${preset}`));
    const card = h(
      "button",
      { type: "button", class: "preset" },
      title,
      h("span", {}, t(`tournaments.presetText.${preset}`)),
    );
    card.addEventListener("click", () => dialog.open(preset));
    return card;
  });
  const status = note(t("common.loading"));
  status.role = "status";
  const lists = h("div", { class: "columns" });
  const make = panel(t("tournaments.make"), h("div", { class: "presets" }, ...presets));
  root.replaceChildren(
    h(
      "div",
      { class: "records" },
      h("h1", {}, t("nav.tournaments")),
      make,
      status,
      lists,
      dialog.element,
    ),
  );
  document.title = t("preview.tournamentsTitle");
  let latest = 0;

  /** @param {string} [query] */
  async function read(query = "") {
    const turn = ++latest;
    const answer = await api(`api/tournaments${query}`, { token: ownToken(), signal }).catch(
      (error) => error,
    );
    if (turn !== latest) return null;
    if (answer instanceof Error) setText(status, answer.message);
    return answer instanceof Error ? null : answer;
  }

  async function load() {
    const answer = await read();
    if (!answer) return;
    const groups = /** @type {const} */ (["own", "live", "coming", "past"]).filter(
      (name) => answer[name].length,
    );
    setText(status, groups.some((name) => name !== "own") ? "" : t("tournaments.noneListed"));
    const shown = groups.map((name) => {
      const list = h("ul", { class: "tournament-list" }, ...answer[name].map(summaryRow));
      const more =
        name === "past" && answer.next_before ? [moreButton(list, answer.next_before)] : [];
      return panel(t(`tournaments.${name}`), list, ...more);
    });
    lists.replaceChildren(...shown);
  }

  /**
   * @param {HTMLElement} list
   * @param {number} before
   */
  function moreButton(list, before) {
    const element = button(t("tournaments.earlier"), async () => {
      /** @type {{ past: Summary[], next_before: number | null } | null} */
      const answer = await read(`?before=${before}`);
      if (!answer) return;
      list.append(...answer.past.map(summaryRow));
      if (answer.next_before) before = answer.next_before;
      else element.remove();
    });
    return element;
  }

  connection.on("online", load, signal);
  load();
}
