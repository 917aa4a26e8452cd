/** What the page says of where solves are kept. */
import { formatNumber, t } from "../../i18n/index.js";
import { shelf } from "../../practice/shelf.js";
import { MAX_MOVES } from "../../practice/sync.js";
import { sentences } from "../../ui/sentences.js";

/** @param {import("../../practice/sync.js").Usage} usage */
export function usageText({ bytes, max_bytes }) {
  const [used, max] = [bytes, max_bytes].map((count) => formatNumber(count / 2 ** 20, 1));
  if (bytes === 0) return t("keeping.accountEmpty", { max });
  // A figure of 0.0 would read as if nothing had been saved.
  if (bytes < 2 ** 20 / 10) return t("keeping.accountLittle", { max });
  return t("keeping.account", { used, max });
}

/** Empty while every solve is kept as the player would expect. */
export function keepingProblem() {
  const { library, sync } = shelf;
  if (library.problem) return t(`keeping.${library.problem}`);
  return sync?.leftOut.full ? t("keeping.accountFull", { count: sync.leftOut.full }) : "";
}

export function keepingNote() {
  const { hasAccount, sync } = shelf;
  if (!hasAccount) return t("keeping.guest");
  if (!sync || sync.state === "failed") return t("keeping.later");
  if (!sync.usage || sync.state === "working") return t("keeping.working");
  const { refused } = sync.leftOut;
  return sentences(
    usageText(sync.usage),
    refused ? t("keeping.refused", { count: refused, max: MAX_MOVES }) : "",
  );
}
