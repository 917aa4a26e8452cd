import { t } from "../i18n/index.js";
import { builtInLevel } from "../race/built-in-bots.js";
import { h, redrawKeepingFocus } from "../ui/dom.js";
import { nameText } from "../ui/player-name.js";
import { isHeld } from "../views/room/result/record.js";
import { Actor } from "./actor.js";
import { evidence } from "./evidence.js";
import { adminPanel, buttonRow } from "./parts.js";

/** @import { StoredRace } from "../replay/stored-race.js" */

/**
 * An admin's panel beside a replay: the actions on the race, and the evidence about each solve.
 * @param {import("./parts.js").Context} page
 * @param {StoredRace} race
 * @param {() => Promise<StoredRace>} reread
 */
export function raceTools(page, race, reread) {
  return adminPanel(page, ({ signal }) => {
    const buttons = buttonRow();
    // Should the reading fail, the buttons stay, and a second press changes nothing.
    const actor = new Actor(() => reread().then(draw, () => {}));

    /** @param {StoredRace} race */
    function draw({ id: subject, unrated, standings }) {
      const action = unrated === "voided" ? "restore" : "void";
      const clear = actor.finalButton(t("admin.clearRace"), { action: "clear_race", subject });
      redrawKeepingFocus(
        buttons,
        actor.button(t(`admin.${action}`), { action, subject }),
        action === "void" && standings.some(isHeld) ? clear : "",
      );
    }
    draw(race);
    return [buttons, actor.element, ...solveEvidence(race, signal)];
  });
}

/**
 * It opens on the first held solve, or else the winner's.
 * @param {StoredRace} race
 * @param {AbortSignal} signal
 */
function solveEvidence({ id, standings }, signal) {
  const solvers = standings.filter(
    ({ player, outcome }) => outcome === "solved" && player.id && builtInLevel(player) === null,
  );
  if (!solvers.length) return [];
  const options = solvers.map(({ player }) =>
    h("option", { translate: "no", value: player.id }, nameText(player)),
  );
  const picker = h("select", { "aria-label": t("evidence.whose") }, ...options);
  picker.selectedIndex = Math.max(0, solvers.findIndex(isHeld));
  const figures = h("div");
  const show = () => figures.replaceChildren(evidence(picker.value, id, signal));
  picker.addEventListener("change", show);
  show();
  return [h("header", {}, h("h3", {}, t("evidence.title")), picker), figures];
}
