import { t } from "../../../i18n/index.js";
import { shareUrl } from "../../../lib/urls.js";
import { hasEnded } from "../../../tournament/phase.js";
import { roundName } from "../../../tournament/wording.js";
import { copyButton } from "../../../ui/copy-button.js";
import { button, h, section } from "../../../ui/dom.js";
import { limitLength } from "../../../ui/length-limit.js";
import { confirmButton, onceButton } from "../../../ui/presses.js";
import { numberChoice } from "../../room/host/settings-fields.js";
import { linkBox } from "../../room/lobby/invitation.js";
import { sheetLink } from "../sheet-link.js";
import { commander, offered } from "./buttons.js";
import { rulingForm } from "./rulings.js";

/** @import { Feed } from "../../../tournament/feed.js" */
/** @import { Page, Part } from "../types.js" */
/** @typedef {ReturnType<typeof commander>} Commander */

const FIELDS_TO_FILL = [4, 8, 16, 32, 64];
const MAX_TEXT = 200;

/**
 * Every power but the few that stand on the page.
 * @param {import("../../../router.js").ViewContext} context
 * @param {Feed} feed
 */
export function manageDialog(context, feed) {
  const element = h("dialog", {
    class: "dialog sheet",
    "aria-label": t("organiser.manage"),
    closedby: "any",
  });
  /** @type {Page | null} */
  let latest = null;
  /** @type {Part[]} */
  let parts = [];

  return {
    element,
    /** @param {string} [player] The entrant whom it is opened for. */
    open(player) {
      if (!latest) return;
      const problem = h("p", { class: "problem", role: "alert" });
      const orders = commander(feed, problem);
      const rulings = rulingForm(feed, orders, player);
      parts = [
        running(feed, orders),
        rulings,
        announcing(latest, orders),
        links(feed, latest),
        ending(context, orders),
      ];
      for (const part of parts) part.draw(latest);
      const body = h("div", { class: "sheet-body manage" }, ...parts.map((part) => part.element));
      const done = h(
        "div",
        { class: "actions" },
        button(t("common.done"), () => element.close(), "primary"),
      );
      element.replaceChildren(
        h("div", {}, h("h2", {}, t("organiser.manage")), body, h("footer", {}, problem, done)),
      );
      element.showModal();
      if (player) rulings.focus();
    },
    /** @param {Page} page */
    draw(page) {
      latest = page;
      if (element.open) for (const part of parts) part.draw(page);
    },
  };
}

/**
 * A section that is there while any of its parts is.
 * @param {string} title
 * @param {Part[]} parts
 * @returns {Part}
 */
function group(title, ...parts) {
  const element = section(title, ...parts.map((part) => part.element));
  return {
    element,
    draw(page) {
      for (const part of parts) part.draw(page);
      element.hidden = parts.every((part) => part.element.hidden);
    },
  };
}

/**
 * @param {Feed} feed
 * @param {Commander} orders
 */
function running(feed, { act }) {
  const takesEntries = (/** @type {Page} */ { view }) => !hasEnded(view) && !view.bracket;
  let entrants =
    FIELDS_TO_FILL.find((count) => count >= 8 && count > (feed.news?.entrants ?? 0)) ?? 64;
  const name = (/** @type {number} */ count) => t("tournament.entrants", { count });
  const fill = h(
    "div",
    { class: "field-and-button" },
    numberChoice(
      t("organiser.fillTo"),
      { values: FIELDS_TO_FILL, name, value: entrants },
      (count) => {
        entrants = count;
      },
    ),
    onceButton(t("organiser.addBots"), () => act("fill_with_bots", { entrants })),
  );
  // The round is the one that the dialog was opened in, so that a second press cannot undo another.
  const round = feed.news?.round;
  const rerun = () => act("rerun_round", { round });
  return group(
    t("organiser.running"),
    offered(
      onceButton("", () => act(feed.view?.locked ? "unlock" : "lock")),
      takesEntries,
      ({ view }) => (view.locked ? t("organiser.unlock") : t("organiser.lock")),
    ),
    offered(
      confirmButton(
        t("organiser.rerun", { round: feed.news && round ? roundName(feed.news, round) : "" }),
        t("organiser.rerunSure"),
        rerun,
        "plain",
      ),
      ({ news }) => news.phase === "running" && news.round > 0 && news.round === round,
    ),
    offered(
      confirmButton(t("organiser.endArena"), t("common.sure"), () => act("end_round"), "plain"),
      ({ news }) => news.phase === "running" && news.format === "arena",
    ),
    offered(fill, takesEntries),
  );
}

/**
 * @param {Page} page
 * @param {Commander} orders
 */
function announcing({ news }, { act }) {
  const input = limitLength(h("input", { autocomplete: "off", dir: "auto" }), MAX_TEXT);
  input.value = news.announcement ?? "";
  const field = h("label", { class: "field" }, t("organiser.announcementText"), input);
  const form = h(
    "form",
    { class: "field-and-button" },
    field,
    h("button", { class: "button" }, t("organiser.post")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act("announce", { text: input.value });
  });
  const takeDown = onceButton(t("organiser.takeDown"), () => {
    input.value = "";
    act("announce");
  });
  return group(
    t("organiser.announcement"),
    offered(form, ({ news }) => !hasEnded(news)),
    offered(takeDown, ({ news }) => !hasEnded(news) && !!news.announcement),
  );
}

/**
 * @param {Feed} feed
 * @param {Page} page
 */
function links(feed, { view: { code, key } }) {
  const page = linkBox(t("tournament.link"), { caption: t("organiser.page") });
  const overlay = linkBox(t("host.streamLink"), { caption: t("host.stream") });
  page.show(`t/${code}`);
  overlay.show(`t/${code}/overlay`);
  // It is never shown, since this screen may be the projector.
  const referee = copyButton(
    t("organiser.copyKey"),
    () => shareUrl(`t/${code}#key=${key}`),
    "plain",
  );
  const hint = h("p", { class: "hint" }, t("organiser.keyHint"));
  const sheet = offered(sheetLink(feed), ({ view }) => !!view.started_at);
  return {
    element: section(
      t("organiser.links"),
      page.element,
      overlay.element,
      referee,
      hint,
      sheet.element,
    ),
    draw: sheet.draw,
  };
}

/**
 * @param {import("../../../router.js").ViewContext} context
 * @param {Commander} orders
 */
function ending({ router, signal }, { send, act }) {
  async function remove() {
    if ((await send("", undefined, "DELETE")) && !signal.aborted)
      router.go("tournaments", { replace: true });
  }
  return group(
    t("organiser.ending"),
    offered(
      confirmButton(t("organiser.cancel"), t("common.sure"), () => act("cancel"), "plain"),
      ({ news }) => !hasEnded(news),
    ),
    offered(
      confirmButton(t("organiser.delete"), t("organiser.deleteSure"), remove, "plain"),
      () => true,
    ),
  );
}
