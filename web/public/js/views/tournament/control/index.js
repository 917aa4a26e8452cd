/** What the owner and the referees have that others do not. */
import { t } from "../../../i18n/index.js";
import { button, h, setText } from "../../../ui/dom.js";
import { runningButtons } from "./buttons.js";
import { manageDialog } from "./dialog.js";

/**
 * @param {import("../../../router.js").ViewContext} context
 * @param {import("../../../tournament/feed.js").Feed} feed
 * @returns {import("../types.js").Part & { openFor: (player: string) => void }}
 */
export function organiserTools(context, feed) {
  const problem = h("p", { class: "problem", role: "alert" });
  const { start, pause, endRound, decide, again } = runningButtons(context, feed, problem);
  const dialog = manageDialog(context, feed);
  const manage = button(t("organiser.manage"), () => dialog.open());
  const parts = [start, again, pause, endRound, decide];
  const buttons = h("div", { class: "actions" }, ...parts.map((part) => part.element), manage);
  const element = h("div", { class: "organiser-tools" }, buttons, problem, dialog.element);
  let revision = -1;
  takeKeyFromLink(context, feed, problem);

  return {
    element,
    openFor: dialog.open,
    draw(page) {
      buttons.hidden = !page.view.key;
      // A refusal is about how things stood.
      if (page.view.key && revision !== page.news.revision) setText(problem, "");
      revision = page.news.revision;
      const focused = buttons.querySelector(":focus");
      for (const part of [...parts, dialog]) part.draw(page);
      if (focused?.hasAttribute("hidden")) manage.focus({ preventScroll: true });
    },
  };
}

/**
 * The key follows a `#`, which the browser sends to no server and no log. It leaves the address bar
 * at once, since that may be on a projector.
 * @param {import("../../../router.js").ViewContext} context
 * @param {import("../../../tournament/feed.js").Feed} feed
 * @param {HTMLElement} problem
 */
function takeKeyFromLink({ connection, signal }, feed, problem) {
  const key = /^#key=(\w+)/.exec(location.hash)?.[1] ?? history.state?.key;
  if (!key) return;
  // Kept with this entry of the history until it is used, so a reload does not lose it.
  history.replaceState({ key }, "", location.pathname + location.search);
  async function use() {
    if (connection.status !== "online" || !history.state?.key) return;
    try {
      await feed.send("/referees", { key });
      setText(problem, "");
      if (!signal.aborted) history.replaceState(null, "");
    } catch (error) {
      setText(problem, Object(error).message);
    }
  }
  connection.on("online", use, signal);
  use();
}
