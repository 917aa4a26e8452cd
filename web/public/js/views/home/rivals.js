import { challengeButton } from "../../challenge/create.js";
import { t } from "../../i18n/index.js";
import { followRoute } from "../../session/follow.js";
import { inviteButton } from "../../session/inviting.js";
import { h, redrawKeepingFocus, setText } from "../../ui/dom.js";
import { AS_TYPED } from "../../ui/fields.js";
import { nameText } from "../../ui/player-name.js";
import { playerLink } from "../../ui/records.js";
import { homePanel } from "./ways.js";

/** @import { Rival } from "../../challenge/types.js" */

const REFRESH_MS = 15_000;
const TYPING_PAUSE_MS = 250;

/**
 * The player's recent rivals, or those whose name is being searched for.
 * @param {import("../../router.js").ViewContext} context
 * @param {() => string} size
 */
export function rivalsPanel(context, size) {
  const label = t("rivals.search");
  const field = h("input", { type: "search", maxlength: "40", "aria-label": label, ...AS_TYPED });
  field.placeholder = label;
  const status = h("p", { class: "home-note", role: "status" });
  const list = h("ul", { class: "home-list" });
  let name = "";
  let timer = 0;

  /** @param {Rival} rival */
  function item({ player, registered, wins, losses, online }) {
    const facts = [registered ? "" : t("profile.guest")];
    if (wins + losses > 0) facts.push(t("rivals.score", { wins, losses }));
    const isOwn = player.id === context.connection.player?.id;
    const act = online
      ? inviteButton(context, player, size)
      : challengeButton(context, t("challenge.button"), size, player.id);
    const values = { name: nameText(player) };
    act.ariaLabel = t(online ? "invite.buttonFor" : "challenge.buttonFor", values);
    const note = h("p", { class: "home-note" }, facts.filter(Boolean).join(" · "));
    if (online) note.prepend(h("span", { class: "online" }, t("rivals.online")));
    return h("li", {}, h("div", {}, playerLink(player), note), isOwn ? "" : act);
  }

  /** @param {{ players: Rival[] }} answer */
  function show({ players }) {
    setText(status, players.length ? "" : t(name ? "rivals.nobodyFound" : "rivals.none"));
    const inOrder = name ? players : [...players].sort((a, b) => +b.online - +a.online);
    redrawKeepingFocus(list, ...inOrder.map(item));
  }

  const path = () => (name ? `api/players?${new URLSearchParams({ name })}` : "api/rivals");
  const refresh = followRoute(context, { path, everyMs: () => REFRESH_MS, show });
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      name = field.value.trim();
      refresh();
    }, TYPING_PAUSE_MS);
  });
  return homePanel(t("rivals.title"), "", h("div", { class: "field" }, field), status, list);
}
