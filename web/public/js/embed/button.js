import { t } from "../i18n/index.js";
import { shareUrl } from "../lib/urls.js";
import { copyButton } from "../ui/copy-button.js";
import { h } from "../ui/dom.js";

/**
 * Copies the markup that puts a read-only page in another site's.
 * @param {string} path Of a page that may be framed.
 */
export function embedButton(path, label = t("embed.copy")) {
  function markup() {
    const size = { width: "100%", height: "480", frameborder: "0" };
    return h("iframe", { src: shareUrl(path), title: document.title, ...size }).outerHTML;
  }
  return copyButton(label, markup, "quiet");
}
