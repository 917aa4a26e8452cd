/** The ways into a room or a tournament: its code, its links and its QR code. */

import { language, rich, t } from "../../../i18n/index.js";
import { site } from "../../../lib/site.js";
import { appUrl, isLoopback, shareUrl } from "../../../lib/urls.js";
import { groupCode } from "../../../net/room-code.js";
import { copyButton } from "../../../ui/copy-button.js";
import { button, h, setText } from "../../../ui/dom.js";
import { accessChoice, carriesAccess } from "./qr-access.js";

/** @import { RoomState } from "../../../race/room-state.js" */
/** @import { Part } from "../screen.js" */

/**
 * The language is for the link's preview, since a chat app does not say which it wants.
 * @param {string} path
 * @param {Record<string, string>} [query]
 */
export function inviteLink(path, query = {}) {
  const all = `${new URLSearchParams(language === "en" ? query : { ...query, lang: language })}`;
  return shareUrl(all ? `${path}?${all}` : path);
}

/**
 * A link, with a button that copies it.
 * @param {string} name
 * @param {{ isMain?: boolean, caption?: string }} look
 */
export function linkBox(name, { isMain = false, caption }) {
  const link = h("input", { readonly: "", translate: "no", "aria-label": name });
  link.addEventListener("focus", () => link.select());
  const copy = copyButton(t("lobby.copy"), () => link.value);
  copy.classList.toggle("primary", isMain);
  const element = h("div", { class: "link-field" }, link, copy);
  if (caption) element.prepend(h("span", {}, caption));
  return {
    element,
    /** @param {string} path */
    show(path) {
      if (link.value !== inviteLink(path)) link.value = inviteLink(path);
    },
  };
}

/**
 * One of the room's links.
 * @param {string} name
 * @param {string} suffix What follows the link to play.
 * @param {string} [caption]
 * @returns {Part}
 */
export function linkField(name, suffix, caption) {
  const { element, show } = linkBox(name, { isMain: !suffix, caption });
  return { element, draw: ({ room }) => show(`r/${room.code}${suffix}`) };
}

/** @returns {Part & { close: () => void }} */
export function roomCode() {
  const { element, close, show } = codeAndQr(t("room.joinThis"));
  return { element, close, draw: ({ room }) => show(room.code, `r/${room.code}`, seatCount(room)) };
}

/**
 * The code to read aloud, and the QR code, which a click enlarges further.
 * @param {string} title Of the enlarged one.
 */
export function codeAndQr(title) {
  const [small, large] = [qrImage(), qrImage()];
  const [code, largeCode] = [
    h("strong", { class: "room-code", translate: "no" }),
    h("strong", { class: "room-code", translate: "no" }),
  ];
  const host = shareUrl("").replace(/^https?:\/\/|\/$/g, "");
  const address = () => h("b", { translate: "no" }, host);
  const count = h("p");
  const choices = site.isPrivate ? [accessChoice(drawQr), accessChoice(drawQr)] : [];
  let link = "";
  const close = button(t("lobby.close"), () => poster.close());
  const poster = h(
    "dialog",
    { class: "dialog poster", "aria-label": title },
    large,
    h(
      "div",
      {},
      h("p", {}, ...rich("lobby.scanOrGo", { address: address() })),
      largeCode,
      count,
      choices[0]?.element ?? "",
      close,
    ),
  );
  const enlarge = h("button", { type: "button", "aria-label": t("lobby.enlargeQr") }, small);
  enlarge.title = t("lobby.enlarge");
  enlarge.addEventListener("click", () => poster.showModal());
  const how = h("span", {}, ...rich("lobby.scanOrType", { address: address() }));
  const words = h("p", {}, how, code, choices[1]?.element ?? "");

  function drawQr() {
    const query = `url=${encodeURIComponent(link)}${carriesAccess() ? "&access=true" : ""}`;
    const source = appUrl(`api/qr?${query}`);
    for (const image of [small, large]) if (image.src !== source) image.src = source;
    for (const choice of choices) choice.draw();
  }

  return {
    element: h("div", { class: "code-and-qr" }, enlarge, words, poster),
    /** Call it before hiding the element: an open dialog that is hidden leaves the page inert. */
    close: () => poster.close(),
    /**
     * @param {string} text The code.
     * @param {string} path
     * @param {string} tally Says how many are in.
     */
    show(text, path, tally) {
      link = inviteLink(path);
      drawQr();
      for (const element of [code, largeCode]) setText(element, groupCode(text));
      setText(count, tally);
    },
  };
}

/** @param {RoomState} room */
export function seatCount({ seats, capacity, locked }) {
  const ready = seats.filter((seat) => seat.ready).length;
  const figures = { taken: seats.length, capacity, count: ready };
  return t(locked ? "lobby.seatCountLocked" : "lobby.seatCount", figures);
}

function qrImage() {
  return h("img", { class: "qr", alt: t("lobby.qr"), loading: "lazy" });
}

/**
 * Says so where the page's address is of no use to anyone else. It is for whoever invites.
 * @returns {HTMLElement | ""}
 */
export function loopbackWarning() {
  if (!isLoopback(shareUrl(""))) return "";
  // An address with no port is most likely a proxy's, with the server on its default behind it.
  const port = location.port || "8080";
  const warning = h("strong", {}, t("lobby.loopbackWarning"));
  const option = h("code", { translate: "no" }, `--listen 0.0.0.0:${port}`);
  return h("p", { class: "warning" }, ...rich("lobby.loopback", { warning, option }));
}
