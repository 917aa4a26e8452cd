import { t } from "../i18n/index.js";
import { notice } from "../ui/notice.js";

/** @param {import("../router.js").ViewContext} context */
export function mount({ root }) {
  document.title = t("page.title", { title: t("notice.notFound") });
  root.replaceChildren(notice(t("notice.notFound"), t("notice.notFoundText")));
}
