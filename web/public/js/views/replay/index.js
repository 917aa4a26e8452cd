import { raceTools } from "../../admin/race-tools.js";
import { embedButton } from "../../embed/button.js";
import { t } from "../../i18n/index.js";
import { ApiError, api } from "../../net/api.js";
import { reportButton } from "../../report/button.js";
import { ownToken } from "../../session/identity.js";
import { h } from "../../ui/dom.js";
import { whyNoReplay } from "./failure.js";
import { panel, replayScreen } from "./screen.js";
import { dealActions, raceFacts, standingsList } from "./summary.js";

/** @import { StoredRace } from "../../replay/stored-race.js" */

/**
 * Fetches the race that the address names, and shows its replay or why there is none.
 * @param {import("../../router.js").ViewContext} context
 */
export function mount(context) {
  const { root, params, connection, signal } = context;
  const read = () => api(`api/races/${params.id}`, { token: ownToken(), signal });
  let failed = false;

  async function load() {
    failed = false;
    root.replaceChildren(h("p", { class: "loading", role: "status" }, t("replay.loading")));
    try {
      const race = await read();
      if (signal.aborted) return;
      const source = { about: panelsAbout(race), subject: race.id };
      root.replaceChildren(h("div", { class: "page" }, replayScreen(race, context, source)));
      if (location.hash === "#analysis") root.querySelector(".analysis")?.scrollIntoView();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      failed = error.code !== "not_found";
      if (!signal.aborted) root.replaceChildren(whyNoReplay(error, load));
    }
  }

  /** @param {StoredRace} race */
  function panelsAbout(race) {
    let standings = standingsPanel(race);
    // An admin's action changes what the race counts for, and the replay plays on meanwhile.
    async function reread() {
      const fresh = await read();
      const before = standings;
      standings = standingsPanel(fresh);
      before.replaceWith(standings);
      return fresh;
    }
    return [dealActions(race), standings, raceTools(context, race, reread)];
  }

  document.title = t("replay.pageTitle");
  connection.on("online", () => failed && load(), signal);
  load();
}

/** @param {StoredRace} race */
function standingsPanel(race) {
  const report = reportButton(() => [{ kind: "race", subject: race.id, label: t("report.race") }]);
  const links = h("div", { class: "small-print" }, embedButton(`races/${race.id}/embed`), report);
  return panel(t("replay.standings"), raceFacts(race), standingsList(race), links);
}
