/** The ways into a room: its code, its links and its QR code. */
import { appUrl, isLoopback, shareUrl } from "../../../lib/urls.js";
import { groupCode } from "../../../net/room-code.js";
import { copyButton } from "../../../ui/copy-button.js";
import { button, h, setText } from "../../../ui/dom.js";

/** @import { RoomState } from "../../../race/room-state.js" */
/** @import { Part } from "../screen.js" */

/** @param {RoomState} room */
export function inviteLink({ code }) {
  return shareUrl(`r/${code}`);
}

/**
 * One of the room's links, with a button that copies it.
 * @param {string} name
 * @param {string} suffix What follows the link to play.
 * @param {string} [caption]
 * @returns {Part}
 */
export function linkField(name, suffix, caption) {
  const link = h("input", { readonly: "", "aria-label": name });
  link.addEventListener("focus", () => link.select());
  const copy = copyButton("Copy", () => link.value);
  copy.classList.toggle("primary", !suffix);
  const element = h("div", { class: "link-field" }, link, copy);
  if (caption) element.prepend(h("span", {}, caption));
  return {
    element,
    draw({ room }) {
      const url = inviteLink(room) + suffix;
      if (link.value !== url) link.value = url;
    },
  };
}

/**
 * The code to read aloud, and the QR code, which a click enlarges further.
 * @returns {Part & { close: () => void }}
 */
export function roomCode() {
  const [small, large] = [qrImage(), qrImage()];
  const [code, largeCode] = [
    h("strong", { class: "room-code", translate: "no" }),
    h("strong", { class: "room-code", translate: "no" }),
  ];
  const address = shareUrl("").replace(/^https?:\/\/|\/$/g, "");
  const count = h("p");
  const close = button("Close", () => poster.close());
  const poster = h(
    "dialog",
    { class: "dialog poster", "aria-label": "Join this room" },
    large,
    h(
      "div",
      {},
      h("p", {}, "Scan, or go to ", h("b", {}, address), " and type"),
      largeCode,
      count,
      close,
    ),
  );
  const enlarge = h("button", { type: "button", "aria-label": "Enlarge the QR code" }, small);
  enlarge.title = "Enlarge";
  enlarge.addEventListener("click", () => poster.showModal());
  const words = h("p", {}, h("span", {}, "Scan, or type this code at ", h("b", {}, address)), code);

  return {
    element: h("div", { class: "code-and-qr" }, enlarge, words, poster),
    /** Call it before hiding the element: an open dialog that is hidden leaves the page inert. */
    close: () => poster.close(),
    draw({ room }) {
      const source = appUrl(`api/qr?url=${encodeURIComponent(inviteLink(room))}`);
      for (const image of [small, large]) if (image.src !== source) image.src = source;
      for (const element of [code, largeCode]) setText(element, groupCode(room.code));
      setText(count, seatCount(room));
    },
  };
}

/** @param {RoomState} room */
export function seatCount({ seats, capacity, locked }) {
  const ready = seats.filter((seat) => seat.ready).length;
  return `${seats.length} of ${capacity} seats${locked ? ", locked" : ""} · ${ready} ready`;
}

function qrImage() {
  return h("img", { class: "qr", alt: "QR code of the link to play", loading: "lazy" });
}

/** Says so where the page's address is of no use to anyone else. */
export function loopbackWarning() {
  if (!isLoopback(shareUrl(""))) return "";
  return h(
    "p",
    { class: "warning" },
    h("strong", {}, "A friend cannot open this link: "),
    "it works on this computer only. Start the server with ",
    h("code", {}, "--listen 0.0.0.0:8080"),
    " and open this page by the machine’s network address.",
  );
}
