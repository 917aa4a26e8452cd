import { t } from "../i18n/index.js";
import { appUrl } from "../lib/urls.js";
import { h } from "../ui/dom.js";

/** The way to `/admin`, from an admin's own profile and account page. */
export function adminLink() {
  return h("a", { class: "button to-account", href: appUrl("admin") }, t("admin.title"));
}
