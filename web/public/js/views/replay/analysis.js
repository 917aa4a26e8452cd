import { t } from "../../i18n/index.js";
import { ApiError } from "../../net/api.js";
import { fetchAnalysis, waitText } from "../../replay/analysis.js";
import { ownToken } from "../../session/identity.js";
import { button, h, setText } from "../../ui/dom.js";
import { nameText } from "../../ui/player-name.js";
import { awayMarks } from "./away-marks.js";
import { awayText, lengths, pauseList, splitTable } from "./findings.js";
import { showSolution } from "./solution.js";

/** @import { Analysis } from "../../replay/analysis.js" */

/** @type {Map<string, import("../../i18n/index.js").Key>} */
const PROBLEMS = new Map([
  ["in_race", "analysis.inRace"],
  ["unauthorized", "analysis.notConnected"],
]);

/**
 * What there is to learn from one racer's run: a panel, and marks to go by the timeline.
 * @param {import("../../replay/stored-race.js").StoredRace} race
 * @param {import("../../replay/analysis.js").Subject} subject
 * @param {import("./screen.js").Controls} controls
 * @param {import("../../router.js").ViewContext} context
 */
export function analysisPanel(race, subject, controls, { connection, signal }) {
  const { playhead, changed } = controls;
  const { racers } = playhead.timeline;
  /** @type {Analysis | null} */
  let analysis = null;
  let asking = new AbortController();
  let followedFocus = playhead.focus;

  const options = racers.map(({ standing }) =>
    h("option", { translate: "no" }, nameText(standing.player)),
  );
  const picker = h("select", { "aria-label": t("analysis.racer") }, ...options);
  const indexOf = (/** @type {string | null} */ wanted) =>
    racers.findIndex(({ standing }) => `${standing.seat}` === wanted);
  const linked = indexOf(new URLSearchParams(location.search).get("seat"));
  picker.selectedIndex = linked < 0 ? indexOf(`${race.standings[0].seat}`) : linked;
  picker.addEventListener("change", showFindings);
  picker.hidden = typeof subject !== "string";

  const marks = awayMarks(controls);
  const status = h("p", { class: "analysis-note", role: "status" }, waitText(null));
  const retry = Object.assign(button(t("common.retry"), load), { hidden: true });
  const findings = h("div", { class: "findings" });
  const header = h("header", {}, h("h2", {}, t("analysis.title")), picker);
  const element = h("section", { class: "analysis", "aria-label": t("analysis.title") });
  element.append(header, status, retry, findings);

  async function load() {
    if (analysis) return;
    asking.abort();
    asking = new AbortController();
    const wanted = asking.signal;
    const showWait = (/** @type {number | null} */ tables) => setText(status, waitText(tables));
    showWait(null);
    retry.hidden = true;
    try {
      analysis = await fetchAnalysis(subject, showWait, wanted);
      status.hidden = true;
      showFindings();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (wanted.aborted) return;
      const problem = PROBLEMS.get(error.code);
      setText(status, problem ? t(problem) : error.message);
      retry.hidden = false;
    }
  }

  function showFindings() {
    if (!analysis) return;
    const { best, runs } = analysis;
    const racer = picker.selectedIndex;
    const { standing } = racers[racer];
    const run = standing.move_count ? runs.find(({ seat }) => seat === standing.seat) : undefined;

    /** @param {number} count */
    function seek(count) {
      playhead.seekMove(racer, count);
      changed();
      marks.element.parentElement?.scrollIntoView({ block: "nearest" });
    }
    function playBest() {
      if (playhead.playing) playhead.toggle();
      changed();
      showSolution(race, best, element, signal);
    }
    const play = button(
      t(best.optimal ? "analysis.playOptimal" : "analysis.playShortest"),
      playBest,
    );
    const note = run ? awayText(run) : t("analysis.noMove");
    findings.replaceChildren(
      lengths(standing, best),
      play,
      ...(run ? [splitTable(run), pauseList(run, seek)] : []),
      h("p", { class: "analysis-note" }, note),
    );
    marks.show(racer, run?.away ?? []);
    changed();
  }

  signal.addEventListener("abort", () => asking.abort());
  // A first visitor has no token until the socket's welcome.
  connection.on("online", load, signal);
  if (ownToken()) load();

  return {
    element,
    marks: marks.element,
    draw() {
      if (playhead.focus !== followedFocus) {
        followedFocus = playhead.focus;
        picker.selectedIndex = followedFocus ?? picker.selectedIndex;
        showFindings();
      }
      marks.draw();
    },
  };
}
