import { BoardView } from "../../board/board-view.js";
import { formatList, t } from "../../i18n/index.js";
import { parseSize } from "../../rules/board.js";
import { h, setText } from "../../ui/dom.js";
import { formatSize, formatTime } from "../../ui/format.js";
import { isolatedName } from "../../ui/player-name.js";
import { onceButton, pause } from "../../ui/presses.js";
import { link, note } from "../../ui/records.js";

/** @import { Challenge } from "../../challenge/types.js" */

/**
 * The hidden board, what the attempt is, and Start.
 * @param {import("../../router.js").ViewContext} context
 * @param {() => boolean} isCurrent False while the board that has been picked is still loading.
 */
export function startPanel({ connection, presence, signal }, isCurrent) {
  let id = "";
  const begin = () => isCurrent() && presence.go({ type: "attempt", challenge: id });
  const start = onceButton(t("challenge.start"), begin, "primary");
  const problem = h("p", { class: "problem", role: "alert" });
  const board = new BoardView(t("challenge.hiddenBoard"));
  const words = h("div", { class: "challenge-words" });
  const element = h(
    "section",
    { class: "panel challenge-start" },
    h("div", { class: "challenge-board" }, board.element),
    h("div", {}, words, start, problem),
  );

  function update() {
    const { destination, refusal, isElsewhere } = presence;
    const isAsking = destination?.type === "attempt" && destination.challenge === id;
    const { isCutOff } = connection;
    // Withdraw the request, so that the one attempt does not start unattended after a reconnect.
    if (isAsking && isCutOff) return presence.leave();
    const reason = isAsking && !isElsewhere ? refusal?.message : "";
    setText(problem, isCutOff ? t("challenge.cutOff") : (reason ?? ""));
  }
  presence.on("change", update, signal);

  return {
    /**
     * @param {Challenge} challenge
     * @param {boolean} isOwner
     */
    draw(challenge, isOwner) {
      const size = parseSize(challenge.size);
      // It may come up under the second tap on the button that led here.
      if (id !== challenge.id) pause(start);
      id = challenge.id;
      board.showBlank(size);
      element.style.setProperty("--aspect", `${size.width / size.height}`);
      words.replaceChildren(
        h("h2", {}, headline(challenge, isOwner)),
        h("p", {}, t("challenge.explanation")),
        ...details(challenge, isOwner).map((text) => note(text)),
        note(link("learn", t("challenge.newToThis"))),
      );
      update();
      return element;
    },
  };
}

/**
 * @param {Challenge} challenge
 * @param {boolean} isOwner
 */
function headline({ daily, owner_ms, size: name }, isOwner) {
  const size = formatSize(name);
  if (daily) return t("daily.sameForAll", { size });
  if (isOwner) return t("challenge.setTime", { size });
  if (owner_ms === null) return t("challenge.raceBoard", { size });
  return t("challenge.beatTime", { size, time: formatTime(owner_ms) });
}

/**
 * @param {Challenge} challenge
 * @param {boolean} isOwner
 */
function details({ daily, ghosts, rival }, isOwner) {
  const names = formatList(
    ghosts.map((one) => isolatedName(one.player)),
    "long",
  );
  const lines = ghosts.length ? [t("challenge.ghosts", { count: ghosts.length, names })] : [];
  if (isOwner && rival) lines.push(t("challenge.thenTold", { name: isolatedName(rival) }));
  else if (isOwner) lines.push(t("challenge.thenSend"));
  if (daily?.streak.days && !daily.streak.has_today) {
    lines.push(t("daily.keepStreak", { count: daily.streak.days }));
  }
  return lines;
}
