import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { formatMoment } from "../../tournament/wording.js";
import { h } from "../../ui/dom.js";
import { formatPlace, formatSize } from "../../ui/format.js";
import { formatDate } from "../../ui/records.js";

/** @import { Summary } from "../../tournament/types.js" */

/**
 * One tournament in a list.
 * @param {Summary} summary
 */
export function summaryRow(summary) {
  const { code, name, format, size, entrants, place } = summary;
  const facts = [
    t(`tournament.format.${format}`),
    formatSize(size),
    t("tournament.entrants", { count: entrants }),
  ];
  return h(
    "li",
    {},
    h("a", { href: appUrl(`t/${code}`), translate: "no", dir: "auto" }, name),
    place ? h("b", {}, formatPlace(place)) : "",
    h("p", {}, [whenText(summary), ...facts].join(" · ")),
  );
}

/** @param {Summary} summary */
function whenText({ phase, starts_at, ended_at }) {
  if (phase === "running") return t("tournaments.live");
  if (phase === "cancelled") return t("tournament.cancelled");
  if (ended_at) return formatDate(ended_at);
  return starts_at ? formatMoment(starts_at) : t("tournament.gathering");
}
