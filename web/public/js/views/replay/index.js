import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { ApiError, api } from "../../net/api.js";
import { ownToken } from "../../session/identity.js";
import { button, h } from "../../ui/dom.js";
import { notice } from "../../ui/notice.js";
import { panel, replayScreen } from "./screen.js";
import { dealActions, raceFacts, standingsList } from "./summary.js";

/**
 * Fetches the race that the address names, and shows its replay or why there is none.
 * @param {import("../../router.js").ViewContext} context
 */
export function mount(context) {
  const { root, params, connection, signal } = context;
  let failed = false;

  async function load() {
    failed = false;
    root.replaceChildren(h("p", { class: "replay-loading", role: "status" }, t("replay.loading")));
    try {
      const race = await api(`api/races/${params.id}`, { token: ownToken(), signal });
      if (signal.aborted) return;
      const standings = panel(t("replay.standings"), raceFacts(race), standingsList(race));
      const source = { about: [dealActions(race), standings], subject: race.id };
      root.replaceChildren(h("div", { class: "page" }, replayScreen(race, context, source)));
      if (location.hash === "#analysis") root.querySelector(".analysis")?.scrollIntoView();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      failed = error.code !== "not_found";
      if (!signal.aborted) root.replaceChildren(explain(error, load));
    }
  }

  document.title = t("replay.pageTitle");
  connection.on("online", () => failed && load(), signal);
  load();
}

/**
 * @param {ApiError} error
 * @param {() => void} retry
 */
function explain({ code, message }, retry) {
  if (code === "sealed") {
    const daily = h("a", { class: "button primary", href: appUrl("daily") }, t("daily.title"));
    return notice(t("replay.sealed"), message, daily);
  }
  if (code !== "not_found") {
    return notice(t("replay.notLoaded"), message, button(t("replay.tryAgain"), retry, "primary"));
  }
  return notice(t("replay.notFound"), t("replay.whyNotFound"));
}
