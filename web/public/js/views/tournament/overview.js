import { embedButton } from "../../embed/button.js";
import { t } from "../../i18n/index.js";
import { photoSubjects, reportButton } from "../../report/button.js";
import { hasEnded } from "../../tournament/phase.js";
import {
  decisionText,
  describeTournament,
  roundName,
  statusText,
} from "../../tournament/wording.js";
import { h, setText } from "../../ui/dom.js";
import { rebuilder } from "../../ui/rebuilder.js";
import { setSentence } from "../../ui/sentences.js";
import { bracket } from "./bracket.js";
import { organiserTools } from "./control/index.js";
import { invitation, roster } from "./gathering.js";
import { countDownForfeits, matchList } from "./matches.js";
import { ownCard } from "./own-card.js";
import { podium } from "./podium.js";
import { spotlight } from "./spotlight.js";
import { standings } from "./standings.js";

/** @import { Part } from "./types.js" */

/**
 * The tournament as it stands.
 * @param {import("../../router.js").ViewContext} context
 * @param {import("../../tournament/feed.js").Feed} feed
 * @returns {Part & { setShown: (isShown: boolean) => void }}
 */
export function overview(context, feed) {
  const name = h("h1", { translate: "no", dir: "auto" });
  const terms = h("p", { class: "tournament-terms" });
  const status = h("p", { class: "tournament-status" });
  const announcement = h("p", {
    class: "tournament-announcement",
    role: "status",
    translate: "no",
    dir: "auto",
  });
  const repeat = h("p", { class: "tournament-announcement", role: "status" });
  const tools = organiserTools(context, feed);
  const shown = spotlight(context, feed);
  const own = ownCard(context, feed, shown.warmUpButton);
  const [ways, steps] = [invitation(own.enterButton), podium(feed)];
  const [names, table] = [roster(feed, tools.openFor), standings(feed, tools.openFor)];
  const [tree, matches, log] = [bracket(shown.watch), matchList(feed, shown.watch), decisions()];
  const parts = [tools, own, ways, shown, steps, names, table, tree, matches, log];

  const header = h("header", {}, h("div", {}, name, terms), status, tools.element);
  const left = h("div", { class: "tournament-stage" }, steps.element, shown.element);
  const right = h("div", {}, names.element, tree.element, table.element);
  const body = h("div", { class: "tournament-body" }, left, right);
  const element = h(
    "div",
    { class: "tournament" },
    header,
    repeat,
    announcement,
    own.element,
    body,
  );
  element.append(matches.element, log.element, smallPrint(feed));
  let title = "";

  return {
    element,
    setShown(isShown) {
      shown.setShown(isShown);
      if (!isShown) title = "";
    },
    draw(page) {
      const { view, news } = page;
      if (title !== view.name) {
        title = view.name;
        document.title = t("page.title", { title });
      }
      element.dataset.phase = news.phase;
      setText(name, view.name);
      setText(terms, describeTournament(view));
      setText(status, statusText(news, feed.now()));
      const round = feed.repeatedRound && roundName(news, feed.repeatedRound);
      setText(repeat, round ? t("tournament.runAgain", { round }) : "");
      setText(announcement, hasEnded(news) ? "" : (news.announcement ?? ""));
      for (const part of parts) part.draw(page);
      countDownForfeits(tree.element, feed.now());
      // What is live takes the whole height of a projector.
      const isCrowdedOut = !shown.element.hidden && news.phase !== "open";
      if (isCrowdedOut && ways.element.parentNode !== right) right.prepend(ways.element);
      if (!isCrowdedOut && ways.element.parentNode !== left) left.append(ways.element);
      left.hidden = !left.querySelector(":scope > :not([hidden])");
      const isSlight = news.phase !== "open" && steps.element.hidden && shown.element.hidden;
      body.classList.toggle("lists-first", isSlight);
    },
  };
}

/** @param {import("../../tournament/feed.js").Feed} feed */
function smallPrint(feed) {
  const report = reportButton(() => [
    { kind: "tournament", subject: feed.code, label: t("report.title") },
    ...photoSubjects(feed.view?.settings.picture ?? ""),
  ]);
  const embed = embedButton(`t/${feed.code}/embed`, t("embed.copyStandings"));
  return h("div", { class: "small-print" }, embed, report);
}

/**
 * The organisers' rulings, with their reasons.
 * @returns {Part}
 */
function decisions() {
  const list = h("ul");
  const rebuild = rebuilder(list);
  const element = h(
    "section",
    { class: "tournament-decisions" },
    h("h2", {}, t("tournament.decisions")),
    list,
  );
  /** @param {import("../../tournament/types.js").Decision} decision */
  function line(decision) {
    const item = h("li");
    setSentence(item, decisionText(decision));
    return item;
  }
  return {
    element,
    draw({ view }) {
      element.hidden = !view.decisions.length;
      rebuild(view.decisions, () => view.decisions.map(line).reverse());
    },
  };
}
