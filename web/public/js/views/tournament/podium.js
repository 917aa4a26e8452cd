import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { h } from "../../ui/dom.js";
import { rebuilder } from "../../ui/rebuilder.js";
import { podiumStep } from "../room/result/podium.js";
import { sheetLink } from "./sheet-link.js";
import { scoreText } from "./standings.js";

/** Gold, silver and bronze, as near as the seats' colours come. */
const COLOURS = [3, 0, 6];

/**
 * The end: the first three, the sheet of results, and the way to the next one.
 * @param {import("../../tournament/feed.js").Feed} feed
 * @returns {import("./types.js").Part}
 */
export function podium(feed) {
  const steps = h("ol", { class: "podium", "aria-label": t("result.podium") });
  const rebuild = rebuilder(steps);
  const sheet = sheetLink(feed);
  const next = h("a", { class: "button primary" }, t("tournament.toNext"));
  const all = h("a", { class: "button", href: appUrl("tournaments") }, t("nav.tournaments"));
  const element = h(
    "div",
    { class: "tournament-podium" },
    steps,
    h("div", { class: "actions" }, next, sheet, all),
  );

  return {
    element,
    draw({ view }) {
      element.hidden = !view.ended_at;
      if (element.hidden) return;
      [sheet.hidden, next.hidden, all.hidden] = [
        !view.started_at,
        !view.successor,
        !!view.started_at,
      ];
      if (view.successor) next.href = appUrl(`t/${view.successor}`);
      steps.hidden = view.phase !== "over";
      // A later page of the standings leaves the podium as it is.
      if (feed.offsets.standings > 0 || view.standings[0]?.place > 1) return;
      // A place that was reached without a race gets no step.
      const top = view.standings
        .slice(0, COLOURS.length)
        .filter(
          ({ status, results }) => status !== "disqualified" && results.some(({ race }) => race),
        );
      const shown = top.map((row) => ({
        player: row.player,
        place: row.place,
        score: scoreText(row, view),
      }));
      rebuild(shown, () =>
        shown.map((step) => podiumStep({ ...step, seat: COLOURS[step.place - 1] })),
      );
    },
  };
}
