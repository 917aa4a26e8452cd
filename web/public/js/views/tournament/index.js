import { t } from "../../i18n/index.js";
import { wakeLock } from "../../lib/wake-lock.js";
import { entryOf, mayBeCalled } from "../../session/entry.js";
import { Feed } from "../../tournament/feed.js";
import { hasEnded } from "../../tournament/phase.js";
import { button, h } from "../../ui/dom.js";
import { notice } from "../../ui/notice.js";
import { typedCodeWatch } from "../../ui/typed-code.js";
import { overview } from "./overview.js";
import { ownRaces } from "./race.js";

/** Often enough for a count of seconds to keep time. */
const TICK_MS = 250;

/**
 * A tournament's one page, for its organisers, its entrants and its audience. An entrant's races
 * take its place while they last.
 * @param {import("../../router.js").ViewContext} context
 */
export function mount(context) {
  const { root, params, connection, presence, router, signal } = context;
  const feed = new Feed(connection, params.code ?? "", signal);
  const entry = entryOf(connection);
  const page = overview(context, feed);
  const races = ownRaces(context, feed, update);
  const hearOfCode = typedCodeWatch(router);
  const keepAwake = wakeLock(signal);
  const loading = h("p", { class: "loading" }, t("common.loading"));
  /** @type {{ problem: Error, content: HTMLElement } | null} */
  let explained = null;
  /** The revision for which this tab last came back as an entrant, unasked. */
  let returnedAt = -1;

  /** An entrant who opens the link is present again, with nothing to press. */
  function comeBack() {
    const { news } = feed;
    const isOwn = news?.you?.player.id === connection.player?.id && connection.status === "online";
    if (!news || !isOwn || !mayBeCalled(news) || entry.code === feed.code) return;
    if (returnedAt === news.revision) return;
    returnedAt = news.revision;
    entry.enter(feed.code);
  }

  /** @param {Error & { code?: string }} problem */
  function explain(problem) {
    if (explained?.problem.message !== problem.message) {
      const retry = button(t("common.retry"), () => feed.refresh(), "primary");
      const content =
        problem.code === "not_found"
          ? notice(t("tournament.notFound"), t("tournament.notFoundText"))
          : notice(t("tournament.notLoaded"), problem.message, retry);
      explained = { problem, content };
    }
    return explained.content;
  }

  function update() {
    if (signal.aborted) return;
    const { news, view, problem } = feed;
    const race = races.current();
    const failure = problem && (!view || problem.code === "not_found") ? explain(problem) : null;
    const shown = race ?? failure ?? (view ? page.element : loading);
    feed.hold(!!race);
    page.setShown(shown === page.element);
    if (root.firstChild !== shown) {
      root.replaceChildren(shown);
      scrollTo(0, 0);
    }
    if (shown === page.element && view && news) page.draw({ view, news });
    keepAwake(!!news && !hasEnded(news));
  }

  function onChange() {
    const { view, problem } = feed;
    if (view) hearOfCode("found");
    else if (problem) hearOfCode({ code: problem.code ?? "", message: problem.message });
    comeBack();
    update();
  }

  const timer = setInterval(update, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  feed.on("change", onChange, signal);
  entry.on("change", update, signal);
  presence.on("change", update, signal);
  update();
}
