import { deviceStore } from "../../lib/storage.js";
import { appUrl } from "../../lib/urls.js";
import { QUEUE_SIZES } from "../../net/protocol.js";
import { parseSize } from "../../rules/board.js";
import { button, h, setText } from "../../ui/dom.js";
import { formatSize } from "../../ui/format.js";
import { isInOtherTab } from "../../ui/other-tab-dialog.js";
import { segmented } from "../../ui/segmented.js";
import { warmUp } from "./warm-up.js";

/** @import { Presence } from "../../net/presence.js" */

const DEFAULT_SIZE = "4x4";
const LINKS = [
  ["Practice", "practice"],
  ["Picture puzzles", "practice?picture=mooncake&size=3x3&shuffle=walk:20&mode=single"],
  ["How to solve", "learn"],
];

/** @param {import("../../router.js").ViewContext} context */
export function mount({ root, presence, router, signal }) {
  if (!presence.destination) presence.resumeQueue();
  const wanted = queuedSize(presence) ?? deviceStore.text("size");
  let size = QUEUE_SIZES.find((known) => known === wanted) ?? DEFAULT_SIZE;
  let leaving = false;

  const board = warmUp(parseSize(size), signal);
  /** @type {[string, string][]} */
  const choices = QUEUE_SIZES.map((each) => [each, formatSize(each)]);
  const picker = segmented("Board size", choices, (picked) => {
    size = picked;
    deviceStore.set("size", size);
    board.resize(parseSize(size));
    if (queuedSize(presence)) presence.go({ type: "queue", size });
  });
  picker.set(size);
  const race = button("Race", toggleQueue, "primary");
  const friend = button("Race a friend", () => presence.go({ type: "create", size }));
  const status = h("p", { class: "home-status", role: "status" });
  const pitch = h(
    "div",
    { class: "home-pitch" },
    h("h1", {}, "Same shuffle. ", h("em", {}, "Fastest hands win.")),
    h("p", {}, "Slide the tiles into order before your rival does."),
  );
  const links = h(
    "nav",
    { class: "home-links", "aria-label": "Play alone" },
    ...LINKS.map(([name, path]) => h("a", { href: appUrl(path) }, name)),
  );
  const footer = h("div", { class: "home-footer" }, status, links);
  const codeSlot = h("div", { class: "home-code" });
  const start = h("div", { class: "home-start" }, picker.element, race, friend, footer, codeSlot);
  const live = h("section", { class: "home-live", "aria-label": "Live now" });
  const first = h("div", { class: "home" }, pitch, board.element, start);
  root.replaceChildren(h("div", { class: "home-page" }, first, live));

  // These fill places that are kept for them. The page plays without them, should they not load.
  import("../../ui/code-box.js").then(
    ({ codeBox }) => codeSlot.append(codeBox()),
    () => {},
  );
  import("./live.js").then(
    ({ liveNow }) => live.append(...liveNow(signal)),
    () => {},
  );

  function toggleQueue() {
    if (queuedSize(presence)) presence.leave();
    else presence.go({ type: "queue", size });
  }

  function update() {
    if (presence.room && !leaving) {
      leaving = true;
      router.go(`r/${presence.room.code}`);
    }
    if (leaving) return;
    const searching = queuedSize(presence) !== null;
    board.setInEarnest(searching);
    setText(race, searching ? "Cancel" : "Race");
    race.classList.toggle("primary", !searching);
    race.classList.toggle("searching", searching);
    friend.disabled = presence.destination?.type === "create" && !presence.refusal;
    setText(status, describe(presence));
  }

  presence.on("change", update, signal);
  signal.addEventListener("abort", () => {
    if (!leaving) presence.leave();
  });
  update();
}

/** @param {Presence} presence */
function queuedSize({ destination, refusal }) {
  return destination?.type === "queue" && !refusal ? destination.size : null;
}

/** @param {Presence} presence */
function describe(presence) {
  if (presence.refusal) return isInOtherTab(presence) ? "" : presence.refusal.message;
  if (presence.destination?.type === "create") return "Making a room…";
  const size = queuedSize(presence);
  if (!size) return "";
  if (!presence.arrived) return "Joining the queue…";
  if (presence.requeued) return "Your rival left before the start. Looking for another…";
  return `Looking for a ${formatSize(size)} rival… Warm up while you wait.`;
}
