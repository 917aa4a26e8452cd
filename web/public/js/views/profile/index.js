import { adminLink } from "../../admin/link.js";
import { profileTools } from "../../admin/player-tools.js";
import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { api } from "../../net/api.js";
import { builtInLevel } from "../../race/built-in-bots.js";
import { nameSubject, reportButton } from "../../report/button.js";
import { button, h } from "../../ui/dom.js";
import { notice } from "../../ui/notice.js";
import { localName, nameElement } from "../../ui/player-name.js";
import { formatDate, note, panel } from "../../ui/records.js";
import { summaryRow } from "../tournaments/summary.js";
import { approach } from "./approach.js";
import { bests, headToHead, practice, ratings } from "./figures.js";
import { recentRaces } from "./races.js";

/** @import { Profile } from "./figures.js" */

/** @param {import("../../router.js").ViewContext} context */
export function mount(context) {
  const { root, params, connection, signal } = context;
  /** @type {HTMLElement | undefined} Made once, since it keeps reading who is online. */
  let actions;
  /** @type {HTMLElement | undefined} Made once too, so that its Undo outlasts a new name. */
  let tools;
  const path = `api/players/${params.id}`;
  let latest = 0;

  async function load() {
    const turn = ++latest;
    const viewer = connection.player?.id;
    const versus = viewer && viewer !== params.id ? `?versus=${viewer}` : "";
    const profile = await api(path + versus, { signal }).catch((error) => error);
    if (turn !== latest || signal.aborted) return;
    if (profile instanceof Error) return root.replaceChildren(failure(profile, load));
    document.title = t("page.title", { title: localName(profile) });
    const isOther = profile.kind === "person" && !!viewer && profile.id !== viewer;
    if (isOther) actions ??= approach(context, profile);
    const isOwn = profile.id === viewer;
    const isBuiltIn = builtInLevel(profile) !== null;
    const extras = [isOwn && connection.isAdmin ? adminLink() : "", (isOther && actions) || ""];
    const focused = document.activeElement;
    const content = page(profile, isOwn, signal, extras);
    if (!isBuiltIn) {
      tools ??= profileTools(context, profile.id, load);
      content.firstElementChild?.after(tools);
    }
    if (viewer && !isOwn && !isBuiltIn) {
      content.append(
        h(
          "div",
          { class: "small-print" },
          reportButton(() => [nameSubject(profile)]),
        ),
      );
    }
    root.replaceChildren(content);
    // A part that is moved to the new page loses the focus on the way.
    if (focused instanceof HTMLElement && root.contains(focused))
      focused.focus({ preventScroll: true });
  }

  root.replaceChildren(h("div", { class: "records", role: "status" }, note(t("common.loading"))));
  connection.on("player", load, signal);
  load();
}

/**
 * @param {Error & { code?: string }} error
 * @param {() => void} retry
 */
function failure({ code, message }, retry) {
  return code === "not_found" || code === "bad_value"
    ? notice(t("profile.notFound"), t("profile.notFoundText"))
    : notice(t("profile.notLoaded"), message, button(t("common.retry"), retry, "primary"));
}

/**
 * @param {Profile} profile
 * @param {boolean} isOwn
 * @param {AbortSignal} signal
 * @param {(HTMLElement | string)[]} extras For the header, after the account's link.
 */
function page(profile, isOwn, signal, extras) {
  const kinds = new Map([
    ["bot", t("profile.bot")],
    ["tab", t("profile.secondPlayer")],
  ]);
  const kind =
    kinds.get(profile.kind) ?? (profile.registered ? t("profile.registered") : t("profile.guest"));
  const standing = profile.created_at
    ? t("profile.since", { kind, date: formatDate(profile.created_at) })
    : kind;
  const header = h("header", {}, h("h1", {}, nameElement(profile)), note(standing));
  if (profile.kind !== "person") header.append(note(t("profile.onlyPeople")));
  else if (isOwn && !profile.registered) {
    header.append(note(t("profile.addPassword")));
  }
  if (isOwn)
    header.append(
      h("a", { class: "button to-account", href: appUrl("account") }, t("account.title")),
    );
  header.append(...extras);
  const columns = [
    h("div", {}, ...(profile.kind === "person" ? [ratings(profile), bests(profile)] : [])),
    h("div", {}, ...podiums(profile), headToHead(profile), recentRaces(profile.id, isOwn, signal)),
  ].filter((column) => column.hasChildNodes());
  const isNew = profile.kind === "person" && !Object.keys(profile.sizes).length;
  if (isNew) columns[0].replaceChildren(welcome(isOwn));
  if (profile.practice) columns[0].append(practice(profile.practice));
  return h("div", { class: "records" }, header, h("div", { class: "columns" }, ...columns));
}

/** @param {Profile} profile */
function podiums({ podiums = [] }) {
  const list = h("ul", { class: "tournament-list" }, ...podiums.map(summaryRow));
  return podiums.length ? [panel(t("profile.podiums"), list)] : [];
}

/** @param {boolean} isOwn */
function welcome(isOwn) {
  const race = h("a", { class: "button primary", href: appUrl("") }, t("home.race"));
  const text = note(t("profile.noResultsText"));
  return panel(t("profile.noResults"), text, ...(isOwn ? [race] : []));
}
