/** Asks for a private server's access code: before the first view, and again if the code changes. */
import { t } from "../i18n/index.js";
import { isEmbedded, site } from "../lib/site.js";
import { appPath, appUrl } from "../lib/urls.js";
import { access } from "../net/access.js";
import { h } from "../ui/dom.js";
import { codeForm, sendCode } from "./form.js";

/** @type {AbortController | null} Set while the question is up. */
let asking = null;

function beginAsking() {
  asking = new AbortController();
  access.on("granted", endAsking, asking.signal);
  return asking.signal;
}

/** Takes the question down, as when another tab has answered it. */
export function endAsking() {
  asking?.abort();
  asking = null;
}

/**
 * Settles once the visitor may see the page that they asked for, whose address stays as it is.
 * @param {HTMLElement} root
 * @param {string | null} linked The code that the link carried.
 */
export async function admit(root, linked) {
  const signal = beginAsking();
  const ended = new Promise((resolve) => signal.addEventListener("abort", resolve));
  const failure = linked ? await sendCode(linked).catch((error) => error) : null;
  // An old link does not keep out someone whose browser has the code of today.
  if (!site.needsCode) endAsking();
  if (signal.aborted) return;
  document.title = t("page.title", { title: t("access.title") });
  const { parts, showFailure } = codeForm(t("access.text"), signal);
  const content = isEmbedded ? wayOut() : parts;
  root.replaceChildren(h("section", { class: "card access" }, ...content));
  root.querySelector("input")?.focus();
  if (linked && failure) showFailure(linked, failure.message);
  await ended;
}

/** Asks over the page, which keeps the player and all that they were doing. */
export function askAgain() {
  if (asking) return;
  const signal = beginAsking();
  const content = isEmbedded ? wayOut() : codeForm(t("access.again"), signal).parts;
  const attributes = { class: "dialog access", "aria-labelledby": "access-title" };
  const dialog = h("dialog", attributes, ...content);
  // Nothing behind it can reach the server, and there would be no way back to it.
  dialog.addEventListener("cancel", (event) => event.preventDefault());
  dialog.addEventListener("close", () => signal.aborted || dialog.showModal());
  signal.addEventListener("abort", () => {
    dialog.close();
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
}

/** A frame has no field for the code, since the page around it could dress that up as anything. */
function wayOut() {
  const href = appUrl((appPath(location.href) ?? "").replace(/\/embed$/, ""));
  return [
    h("h1", { id: "access-title" }, t("access.title")),
    h("a", { class: "button primary", href, target: "_blank" }, t("embed.open")),
  ];
}
