import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { wakeLock } from "../../lib/wake-lock.js";
import { busyInRaces, PACES } from "../../race/busy-spell.js";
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
  const race = h("a", { class: "button primary", href: appUrl("watch") }, t("tv.seeRooms"));
  const idle = notice(t("tv.idle"), t("tv.idleText"), race);
  const offline = notice(t("tv.noSignal"), t("tv.noSignalText"));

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

  busyInRaces(context, PACES.tv);
  const keepAwake = wakeLock(signal);
  keepAwake(true);
  document.title = t("preview.tvTitle");
  show(h("p", { class: "loading" }, t("tv.tuning")));
  // Between two rooms the last picture stays up, so that the cut has no blank in it.
  presence.on("snapshot", () => show(screen), signal);
  pollRooms(() => ({ offset: 0, limit: ROOMS_READ }), tune, signal);
}
