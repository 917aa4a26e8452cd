import { t } from "../../../i18n/index.js";
import { api } from "../../../net/api.js";
import { h, section, setText } from "../../../ui/dom.js";
import { limitLength } from "../../../ui/length-limit.js";
import { nameText } from "../../../ui/player-name.js";
import { pause } from "../../../ui/presses.js";

/** @import { View } from "../../../tournament/types.js" */

const MAX_REASON = 200;
const RULINGS = /** @type {const} */ (["rename", "remove", "disqualify", "reinstate", "award"]);

/**
 * Renames, removes or disqualifies an entrant, or awards them a match, with a reason.
 * @param {import("../../../tournament/feed.js").Feed} feed
 * @param {import("./dialog.js").Commander} orders
 * @param {string} [player] Chosen at first.
 * @returns {import("../types.js").Part & { focus: () => void }}
 */
export function rulingForm(feed, { act }, player) {
  const [who, what] = [h("select", { translate: "no" }), h("select")];
  const name = h("input", { autocomplete: "off", dir: "auto" });
  const reason = limitLength(h("input", { autocomplete: "off", dir: "auto" }), MAX_REASON);
  const nameField = h("label", { class: "field" }, t("organiser.newName"), name);
  const apply = h("button", { class: "button" });
  const [hint, done] = [h("p", { class: "hint" }), h("p", { class: "hint", role: "status" })];
  const form = h(
    "form",
    { class: "ruling" },
    h("label", { class: "field" }, t("organiser.entrant"), who),
    h("label", { class: "field" }, t("organiser.ruling"), what),
    nameField,
    h("label", { class: "field" }, t("organiser.reason"), reason),
    hint,
    apply,
    done,
  );
  const element = section(t("organiser.entrants"), form);
  /** @type {View | null} The page's own has only some of the standings and matches. */
  let whole = null;

  const lastMatch = () =>
    whole?.matches.filter(({ sides }) => sides.some((side) => side.player.id === who.value)).pop();

  /**
   * @param {View} view
   * @param {string | undefined} chosen
   */
  function offerEntrants(view, chosen) {
    whole = view;
    const entrants = view.standings.filter((row) => row.player.id);
    entrants.sort((a, b) => a.player.name.localeCompare(b.player.name));
    const options = entrants.map((row) =>
      h("option", { value: row.player.id }, nameText(row.player)),
    );
    // Nobody is chosen unasked, so a second press cannot hit the next entrant.
    who.replaceChildren(h("option", { value: "" }, "–"), ...options);
    who.value = entrants.some((row) => row.player.id === chosen) ? (chosen ?? "") : "";
    offerRulings();
  }

  function offerRulings() {
    const status = whole?.standings.find((row) => row.player.id === who.value)?.status;
    const isPossible = {
      rename: true,
      remove: true,
      disqualify: status !== "disqualified",
      reinstate: status === "disqualified",
      award: !!lastMatch(),
    };
    const [chosen, offered] = [what.value, RULINGS.filter((ruling) => isPossible[ruling])];
    what.replaceChildren(
      ...offered.map((ruling) => h("option", { value: ruling }, t(`organiser.rule.${ruling}`))),
    );
    if (offered.some((ruling) => ruling === chosen)) what.value = chosen;
    explain();
  }

  function explain() {
    const ruling = RULINGS.find((known) => known === what.value) ?? "rename";
    nameField.hidden = ruling !== "rename";
    setText(apply, t(`organiser.rule.${ruling}`));
    setText(hint, t(`organiser.ruleHint.${ruling}`));
    apply.disabled = !who.value;
  }

  async function load() {
    const view = await api(`${feed.path}?limit=1000`).catch(() => null);
    if (view) offerEntrants(view, who.value);
  }

  who.addEventListener("change", offerRulings);
  what.addEventListener("change", explain);
  form.addEventListener("input", () => setText(done, ""));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (apply.hasAttribute("aria-disabled")) return;
    pause(apply);
    const fields = {
      player: who.value,
      name: name.value,
      reason: reason.value,
      match: lastMatch()?.number,
    };
    if (!(await act(what.value, fields))) return;
    [who.value, name.value, reason.value] = ["", "", ""];
    setText(done, t("organiser.ruled"));
    explain();
    load();
  });
  if (feed.view) offerEntrants(feed.view, player);
  load();

  return {
    element,
    focus: () => what.focus(),
    draw({ news }) {
      element.hidden = news.entrants === 0;
    },
  };
}
