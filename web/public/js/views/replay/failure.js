import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { button, h } from "../../ui/dom.js";
import { notice } from "../../ui/notice.js";

/**
 * @param {import("../../net/api.js").ApiError} error
 * @param {() => void} retry
 */
export function whyNoReplay({ code, message }, retry) {
  if (code === "sealed") {
    const daily = h("a", { class: "button primary", href: appUrl("daily") }, t("daily.title"));
    return notice(t("replay.sealed"), message, daily);
  }
  if (code !== "not_found") {
    return notice(t("replay.notLoaded"), message, button(t("common.retry"), retry, "primary"));
  }
  return notice(t("replay.notFound"), t("replay.whyNotFound"));
}
