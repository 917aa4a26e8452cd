import { t } from "../../i18n/index.js";
import { prefs } from "../../prefs.js";
import { h } from "../../ui/dom.js";
import { nameElement } from "../../ui/player-name.js";

/** @import { Reaction } from "../../net/protocol.js" */

/** @type {Record<Reaction, string>} */
const EMOJI = { gl: "🍀", gg: "🤝", wow: "😮", oops: "🙈", clap: "👏", fire: "🔥" };
const MAX_SHOWN = 3;
const SHOWN_MS = 4000;

/**
 * The button that sends a reaction, and those that arrive. A reaction shows only once the server
 * repeats it, so one that is refused as too soon simply does not appear.
 * @param {import("../../router.js").ViewContext} context
 * @param {import("./screen.js").Part} neighbour A button that shares the corner.
 * @returns {import("./screen.js").Part}
 */
export function reactions({ connection, presence, signal }, neighbour) {
  const opener = h("button", {
    type: "button",
    class: "reaction-opener",
    "aria-label": t("reaction.open"),
  });
  const mute = h("button", { type: "button", class: "reaction-mute" }, t("reaction.mute"));
  const tray = h("div", { class: "card reaction-tray" }, ...choices(), mute);
  const feed = h("ul", { class: "reaction-feed", "aria-label": t("reaction.feed") });
  const corner = h("div", { class: "corner-buttons" }, neighbour.element, opener);
  const element = h("div", { class: "reactions" }, corner, tray, feed);

  function choices() {
    return /** @type {Reaction[]} */ (Object.keys(EMOJI)).map((reaction) => {
      const text = t(`reaction.name.${reaction}`);
      const choice = h(
        "button",
        { type: "button", class: "reaction-choice", "aria-label": text, title: text },
        EMOJI[reaction],
      );
      choice.addEventListener("click", ({ detail }) => {
        connection.send({ type: "react", reaction });
        setOpen(false);
        // After a click the focus is left free, so that Enter still takes the rematch.
        if (detail === 0) opener.focus();
      });
      return choice;
    });
  }

  /** @param {boolean} open */
  function setOpen(open) {
    tray.hidden = !open;
    opener.setAttribute("aria-expanded", `${open}`);
  }

  function followMute() {
    mute.setAttribute("aria-pressed", `${prefs.get("muteReactions")}`);
    if (prefs.get("muteReactions")) feed.replaceChildren();
  }

  /** @param {import("../../net/protocol.js").ServerMessage} message */
  function show(message) {
    if (message.type !== "reaction" || prefs.get("muteReactions")) return;
    if (!Object.hasOwn(EMOJI, message.reaction)) return;
    const text = t(`reaction.name.${message.reaction}`);
    const sender = presence.room?.seats.find(({ seat }) => seat === message.seat);
    const face = h("span", { role: "img", "aria-label": text }, EMOJI[message.reaction]);
    const who = sender ? nameElement(sender.player) : h("bdi", {}, t("reaction.spectator"));
    const bubble = h("li", {}, who, face);
    feed.append(bubble);
    if (feed.children.length > MAX_SHOWN) feed.firstChild?.remove();
    setTimeout(() => bubble.remove(), SHOWN_MS);
  }

  opener.addEventListener("click", () => setOpen(!!tray.hidden));
  mute.addEventListener("click", () => prefs.set("muteReactions", !prefs.get("muteReactions")));
  element.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    setOpen(false);
    opener.focus();
  });
  document.addEventListener(
    "pointerdown",
    (event) => event.composedPath().includes(element) || setOpen(false),
    { signal },
  );
  connection.on("message", show, signal);
  prefs.watch(followMute, signal);
  followMute();
  setOpen(false);
  return {
    element,
    draw(scene) {
      opener.toggleAttribute("hidden", scene.room.kind === "solo" && !scene.room.spectators);
      neighbour.draw(scene);
    },
  };
}
