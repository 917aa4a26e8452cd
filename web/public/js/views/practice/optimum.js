/** Scores a fewest-moves solve against the optimum, which only the server can find. */
import { t } from "../../i18n/index.js";
import { ApiError } from "../../net/api.js";
import { FEWEST } from "../../practice/plan.js";
import { shelf } from "../../practice/shelf.js";
import { fetchAnalysis } from "../../replay/analysis.js";
import { fewestText } from "./wording.js";

/** @import { SolveEntry } from "../../practice/solve.js" */
/** @typedef {{ text: string, best?: { optimal: boolean, at_least: number } }} Score */

/**
 * A proved optimum is kept with the solve, and anything less is asked for again the next time.
 * @param {SolveEntry} whole
 * @param {(score: Score) => void} show Hears nothing for any other kind of solve.
 * @param {AbortSignal} signal
 */
export async function scoreFewest({ id, solve, boards = [] }, show, signal) {
  const [played] = boards;
  if (solve.mode !== FEWEST || solve.dnf || !played?.solution) return;
  const showBest = (/** @type {NonNullable<Score["best"]>} */ best) =>
    show({ text: fewestText(played.solution.length, best), best });
  if (solve.optimal) return showBest({ optimal: true, at_least: solve.optimal });

  const { library } = shelf;
  show({ text: t("fewest.looking") });
  try {
    const { best } = await fetchAnalysis(played, () => {}, signal);
    showBest(best);
    const [now] = await library.whole([id]);
    if (!best.optimal || !now?.solve) return;
    library.save([{ ...now, solve: { ...now.solve, optimal: best.at_least } }]);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (!signal.aborted) show({ text: t("fewest.later") });
  }
}
