import { Actor } from "../../admin/actor.js";
import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { h } from "../../ui/dom.js";
import { announcing } from "./announcing.js";
import { live } from "./live.js";
import { log } from "./log.js";
import { notAdmin } from "./not-admin.js";
import { players } from "./players.js";
import { queue } from "./queue.js";
import { usage } from "./usage.js";

/**
 * @typedef {(context: import("../../admin/parts.js").Context, actor: Actor) =>
 *   { parts: HTMLElement[], refresh: () => void }} Section
 */

/** By the name that each has in the address. The first is the default. */
const SECTIONS = { queue, players, live, notice: announcing, usage, log };
const NAMES = /** @type {(keyof typeof SECTIONS)[]} */ (Object.keys(SECTIONS));

/**
 * The admin's page, for as long as the tab's player is one.
 * @param {import("../../router.js").ViewContext} context
 */
export function mount({ root, connection, signal }) {
  const wanted = new URLSearchParams(location.search).get("section");
  const name = NAMES.find((name) => name === wanted) ?? NAMES[0];
  let shown = new AbortController();
  /** So that a reconnect does not wipe what is being typed. */
  let drawnFor = "";

  function draw() {
    const { player, registered, isAdmin, status } = connection;
    const isIn = isAdmin && status !== "refused";
    const state = JSON.stringify(isIn ? player?.id : [player, registered, status === "refused"]);
    if (state === drawnFor) return;
    drawnFor = state;
    shown.abort();
    shown = new AbortController();
    if (!isIn) return root.replaceChildren(notAdmin(connection));
    const actor = new Actor(() => section.refresh());
    /** @type {ReturnType<Section>} */
    const section = SECTIONS[name]({ connection, signal: shown.signal }, actor);
    const header = h("header", {}, h("h1", {}, t("admin.title")), tabs(name));
    const page = h("div", { class: "records narrow admin" }, header, ...section.parts);
    root.replaceChildren(actor.element, page);
  }

  document.title = t("preview.adminTitle");
  signal.addEventListener("abort", () => shown.abort());
  connection.on("player", draw, signal);
  connection.on("status", draw, signal);
  draw();
}

/** @param {string} current */
function tabs(current) {
  const links = NAMES.map((name) => {
    const href = appUrl(name === NAMES[0] ? "admin" : `admin?section=${name}`);
    const link = h("a", { href }, t(`admin.section.${name}`));
    if (name === current) link.setAttribute("aria-current", "page");
    return link;
  });
  return h("nav", { class: "admin-tabs", "aria-label": t("admin.sections") }, ...links);
}
