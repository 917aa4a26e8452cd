import { button, h, setText } from "../../../ui/dom.js";
import { showName } from "../../../ui/player-name.js";
import { isHost } from "../controls.js";

/** @import { Seat } from "../../../race/room-state.js" */
/** @import { Actions } from "../actions.js" */

/**
 * Who is seated, and who is ready. A row lasts as long as its player, and so keeps the focus.
 * @param {Actions} [actions] With these, the host can remove players.
 * @returns {import("../screen.js").Part}
 */
export function roster(actions) {
  const element = h("ul", { class: "roster", "aria-label": "Players" });
  /** @type {Map<string, ReturnType<typeof row>>} */
  const rows = new Map();

  return {
    element,
    draw({ room }) {
      for (const [id, { item }] of rows) {
        if (room.seats.some(({ player }) => player.id === id)) continue;
        item.remove();
        rows.delete(id);
      }
      for (const seat of room.seats) {
        const { id } = seat.player;
        const entry = rows.get(id) ?? row(() => actions?.command({ type: "remove", player: id }));
        if (!rows.has(id)) element.append(entry.item);
        rows.set(id, entry);
        const removable = !!actions && isHost(room) && seat !== room.mine;
        entry.show(seat, seat.seat === room.host, removable);
        entry.item.setAttribute("aria-current", `${seat === room.mine}`);
      }
    },
  };
}

/** @param {() => void} onRemove */
function row(onRemove) {
  const mark = h("span", { class: "ready-mark", role: "img" });
  const name = h("bdi");
  const role = h("small");
  // Removing a person is for good, so it takes a second press.
  let isBot = false;
  let armed = false;
  const remove = button("Remove", () => (armed || isBot ? onRemove() : arm(true)), "quiet");
  remove.addEventListener("blur", () => arm(false));
  const item = h("li", {}, mark, name, role, remove);

  /** @param {boolean} next */
  function arm(next) {
    armed = next;
    setText(remove, armed ? "Sure?" : "Remove");
    remove.classList.toggle("armed", armed);
    remove.setAttribute("aria-label", `${armed ? "Sure? " : ""}Remove ${name.textContent}`);
  }

  return {
    item,
    /**
     * @param {Seat} seat
     * @param {boolean} hosts
     * @param {boolean} removable
     */
    show({ player, ready, connected }, hosts, removable) {
      item.classList.toggle("ready", ready);
      setText(mark, ready ? "✓" : "");
      mark.setAttribute("aria-label", ready ? "Ready" : "Not ready");
      showName(name, player);
      isBot = player.kind === "bot";
      setText(role, connected ? (hosts ? "host" : "") : "away");
      remove.hidden = !removable;
      arm(armed);
    },
  };
}
