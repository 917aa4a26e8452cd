import { appUrl } from "../../../lib/urls.js";
import { DELETED_NAME } from "../../../net/protocol.js";
import { button, h } from "../../../ui/dom.js";
import { formatPlace } from "../../../ui/format.js";
import { nameElement } from "../../../ui/player-name.js";
import { outcomeText } from "../wording.js";
import { heldText, isHeld } from "./record.js";

/** @import { Standing } from "../../../net/protocol.js" */
/** @import { Seat } from "../../../race/room-state.js" */

/** The racers in order: a list for the result card, and a dialog for when the card is too small. */
export function standingsView() {
  const list = () => h("ol", { class: "standings", tabindex: "0", "aria-label": "Standings" });
  const [element, whole] = [list(), list()];
  const done = button("Done", () => dialog.close(), "primary");
  const dialog = h("dialog", { class: "dialog all-standings", "aria-label": "Standings" });
  dialog.setAttribute("closedby", "any");
  dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());

  return {
    element,
    dialog,
    enlarge() {
      dialog.replaceChildren(h("h2", {}, "Standings"), whole, done);
      dialog.showModal();
    },
    /**
     * @param {(Seat | Standing)[]} all
     * @param {Seat | Standing | undefined} own
     */
    show(all, own) {
      for (const target of [element, whole]) {
        target.replaceChildren(...all.map((racer) => row(racer, racer === own)));
      }
    },
  };
}

/** @param {Seat | Standing} racer */
export function rowText(racer) {
  const outcome = `${isHeld(racer) ? "Held · " : ""}${outcomeText(racer)}`;
  return [racer.place ? formatPlace(racer.place) : "–", racer.player.name, outcome];
}

/**
 * @param {Seat | Standing} racer
 * @param {boolean} isOwn
 */
function row(racer, isOwn) {
  const [place, , outcome] = rowText(racer);
  const name = nameElement(racer.player);
  const profile =
    racer.player.name === DELETED_NAME ? name : sideLink(name, `players/${racer.player.id}`);
  const cells = [h("span", {}, place), profile, h("span", {}, outcome)];
  if (isHeld(racer)) cells[2].title = heldText(isOwn ? "Your" : "This");
  return h("li", { "aria-current": `${isOwn}` }, ...cells);
}

/**
 * A link that opens beside the room, since leaving it would give up the seat.
 * @param {Node | string} content
 * @param {string} path
 */
export function sideLink(content, path) {
  return h("a", { href: appUrl(path), target: "_blank" }, content);
}
