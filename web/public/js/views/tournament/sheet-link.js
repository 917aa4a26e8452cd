import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { h } from "../../ui/dom.js";

/**
 * Downloads the results as they stand.
 * @param {import("../../tournament/feed.js").Feed} feed
 */
export function sheetLink(feed) {
  const href = appUrl(`${feed.path}/results.csv`);
  return h("a", { class: "button", href, download: "" }, t("tournament.download"));
}
