import { appUrl } from "../../lib/urls.js";
import { api } from "../../net/api.js";
import { button, h } from "../../ui/dom.js";
import { notice } from "../../ui/notice.js";
import { nameElement } from "../../ui/player-name.js";
import { formatDate, note, panel } from "../../ui/records.js";
import { bests, headToHead, ratings } from "./figures.js";
import { recentRaces } from "./races.js";

/** @import { Profile } from "./figures.js" */

/** @param {import("../../router.js").ViewContext} context */
export function mount({ root, params, connection, signal }) {
  const path = `api/players/${params.id}`;
  let latest = 0;

  async function load() {
    const turn = ++latest;
    const viewer = connection.player?.id;
    const versus = viewer && viewer !== params.id ? `?versus=${viewer}` : "";
    const profile = await api(path + versus, { signal }).catch((error) => error);
    if (turn !== latest || signal.aborted) return;
    if (profile instanceof Error) return root.replaceChildren(failure(profile, load));
    document.title = `${profile.name} · Tilerace`;
    root.replaceChildren(page(profile, profile.id === viewer, signal));
  }

  root.replaceChildren(h("div", { class: "records", role: "status" }, note("Loading…")));
  connection.on("player", load, signal);
  load();
}

/**
 * @param {Error & { code?: string }} error
 * @param {() => void} retry
 */
function failure({ code, message }, retry) {
  return code === "not_found" || code === "bad_value"
    ? notice("Player not found", "The link may be mistyped, or the account deleted.")
    : notice("This profile did not load", message, button("Try again", retry, "primary"));
}

/**
 * @param {Profile} profile
 * @param {boolean} isOwn
 * @param {AbortSignal} signal
 */
function page(profile, isOwn, signal) {
  const kinds = new Map([
    ["bot", "Bot"],
    ["tab", "Second player"],
  ]);
  const kind = kinds.get(profile.kind) ?? (profile.registered ? "Registered" : "Guest");
  const since = profile.created_at ? ` · here since ${formatDate(profile.created_at)}` : "";
  const header = h("header", {}, h("h1", {}, nameElement(profile)), note(kind, since));
  if (profile.kind !== "person") header.append(note("Only people's races are rated or ranked."));
  else if (isOwn && !profile.registered) {
    header.append(note("Add a password to keep your name and races, or sign in."));
  }
  if (isOwn)
    header.append(h("a", { class: "button to-account", href: appUrl("account") }, "Account"));
  const columns = [
    h("div", {}, ...(profile.kind === "person" ? [ratings(profile), bests(profile)] : [])),
    h("div", {}, headToHead(profile), recentRaces(profile.id, isOwn, signal)),
  ].filter((column) => column.hasChildNodes());
  const isNew = profile.kind === "person" && !Object.keys(profile.sizes).length;
  if (isNew) columns[0].replaceChildren(welcome(isOwn));
  return h("div", { class: "records" }, header, h("div", { class: "columns" }, ...columns));
}

/** @param {boolean} isOwn */
function welcome(isOwn) {
  const race = h("a", { class: "button primary", href: appUrl("") }, "Race");
  const text = note("Quick matches earn a rating, and timed races set bests and averages.");
  return panel("No results yet", text, ...(isOwn ? [race] : []));
}
