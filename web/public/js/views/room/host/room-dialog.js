import { t } from "../../../i18n/index.js";
import { describeRules, describeSettings } from "../../../race/terms.js";
import { button, h, setText } from "../../../ui/dom.js";
import { onceButton } from "../../../ui/presses.js";
import {
  endRaceButton,
  mayConfigure,
  resetScoreButton,
  shownIf,
  startButton,
} from "../controls.js";
import { linkField, loopbackWarning, roomCode, seatCount } from "../lobby/invitation.js";
import { roster } from "../lobby/roster.js";
import { elementsOf } from "../parts.js";
import { roomReport } from "../report.js";
import { addBot } from "./add-bot.js";
import { hostOnlyButton } from "./host-only.js";

/** @import { Scene } from "../screen.js" */

/**
 * The players, the host's powers over them and every way into the room.
 * @param {import("../actions.js").Actions} actions
 */
export function roomDialog(actions) {
  /** @type {Scene | null} */
  let latest = null;
  let content = /** @type {ReturnType<typeof contents> | null} */ (null);
  const element = h("dialog", {
    class: "dialog sheet",
    "aria-label": t("room.room"),
    closedby: "any",
  });
  element.addEventListener("close", () => {
    if (element.open) return;
    content = null;
    element.replaceChildren();
  });

  return {
    element,
    open() {
      if (!latest) return;
      content = contents(actions, () => element.close());
      content.draw(latest);
      element.replaceChildren(content.element);
      element.showModal();
    },
    /** Brings the choice of bots into view, since a phone has it below the fold. */
    focusBots() {
      element.querySelector("select")?.focus();
    },
    /** @param {Scene} scene */
    draw(scene) {
      latest = scene;
      content?.draw(scene);
      if (scene.phase === "countdown") element.close();
    },
  };
}

/**
 * @param {import("../actions.js").Actions} actions
 * @param {() => void} close
 * @returns {import("../screen.js").Part}
 */
function contents(actions, close) {
  const code = roomCode();
  const play = linkField(t("host.playLink"), "", t("host.play"));
  const watch = linkField(t("host.watchLink"), "/watch", t("host.watch"));
  const overlay = linkField(t("host.streamLink"), "/overlay", t("host.stream"));
  const players = roster(actions);
  const bots = addBot(actions);
  const start = startButton(actions);
  const [count, terms] = [h("h3"), h("p", { class: "hint" })];

  let locked = false;
  const lock = onceButton("", () => actions.command({ type: "lock", locked: !locked }));
  const reset = resetScoreButton(actions, "quiet");
  reset.classList.add("room-link");
  const powers = [
    endRaceButton({
      ...actions,
      endRace() {
        actions.endRace();
        close();
      },
    }),
    hostOnlyButton(actions),
    shownIf(reset, (scene) => mayConfigure(scene) && scene.room.seats.some(({ wins }) => wins > 0)),
    roomReport(),
  ];
  const ways = elementsOf([code, play, watch, overlay]);
  const warning = loopbackWarning();
  const body = h(
    "div",
    { class: "sheet-body room-overview" },
    h("section", {}, ...ways, warning),
    h(
      "section",
      {},
      count,
      players.element,
      bots.element,
      terms,
      h("div", { class: "room-links" }, ...elementsOf(powers)),
    ),
  );
  const buttons = h(
    "div",
    { class: "actions" },
    lock,
    start.element,
    button(t("common.done"), close, "primary"),
  );

  return {
    element: h("div", {}, h("h2", {}, t("room.room")), body, h("footer", {}, buttons)),
    draw(scene) {
      const { room } = scene;
      for (const part of [code, play, watch, overlay, players, bots, start, ...powers])
        part.draw(scene);
      locked = room.locked;
      for (const hostsOwn of [lock, overlay.element]) hostsOwn.hidden = !room.isHost;
      if (warning) warning.toggleAttribute("hidden", !room.isHost);
      setText(lock, locked ? t("host.unlock") : t("host.lock"));
      setText(count, seatCount(room));
      setText(
        terms,
        t("host.terms", { terms: describeSettings(room), rules: describeRules(room) }),
      );
    },
  };
}
