import { t } from "../i18n/index.js";
import { site } from "../lib/site.js";
import { h } from "./dom.js";

/** The operator's contact and privacy links, if any. A new tab keeps the player's place in this one. */
export function siteLinks() {
  const links = [
    [site.contactUrl, t("site.contact")],
    [site.privacyUrl, t("site.privacy")],
  ].flatMap(([href, name]) =>
    href ? [h("a", { href, target: "_blank", rel: "noreferrer" }, name ?? "")] : [],
  );
  return links.length ? h("p", { class: "site-links" }, ...links) : "";
}
