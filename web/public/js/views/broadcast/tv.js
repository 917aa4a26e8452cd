import { appUrl } from "../../lib/urls.js";
import { Director } from "../../race/director.js";
import { pollRooms } from "../../race/live-rooms.js";
import { h } from "../../ui/dom.js";
import { notice } from "../../ui/notice.js";
import { broadcastScreen } from "./screen.js";

/** An exhibition that is not racing comes behind other rooms in the list. */
const ROOMS_READ = 24;

/**
 * The best live race, and then the next.
 * @param {import("../../router.js").ViewContext} context
 */
export function mount(context) {
  const { root, presence, signal } = context;
  const screen = broadcastScreen(context);
  const director = new Director();
  const race = h("a", { class: "button primary", href: appUrl("watch") }, "See the open rooms");
  const idle = notice("Nothing is live just now", "The next race will come on by itself.", race);
  const offline = notice("No signal", "The server is not answering. The TV keeps trying.");

  /** @param {HTMLElement} content */
  function show(content) {
    if (root.firstChild !== content) root.replaceChildren(content);
  }

  /** @param {import("../../race/live-rooms.js").Page | null} page */
  function tune(page) {
    if (!page) {
      if (!presence.room) show(offline);
      return;
    }
    const code = director.chooseAmong(page.rooms, presence.room, performance.now());
    if (code === presence.room?.code) return;
    if (code) presence.go({ type: "watch", room: code });
    else {
      if (presence.destination) presence.leave();
      show(idle);
    }
  }

  document.title = "Tilerace TV";
  show(h("p", { class: "entering" }, "Tuning in…"));
  // Between two rooms the last picture stays up, so that the cut has no blank in it.
  presence.on("snapshot", () => show(screen), signal);
  pollRooms(() => ({ offset: 0, limit: ROOMS_READ }), tune, signal);
}
