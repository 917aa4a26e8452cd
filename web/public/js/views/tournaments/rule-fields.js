import { t } from "../../i18n/index.js";
import { spanText } from "../../race/terms.js";
import { h } from "../../ui/dom.js";
import { switchField } from "../../ui/fields.js";
import { segmented } from "../../ui/segmented.js";
import { numberChoice, range } from "../room/host/settings-fields.js";

/** @import { Key } from "../../i18n/index.js" */
/** @import { Settings } from "../../tournament/types.js" */

const MAX_DAYS_AHEAD = 90;
const seconds = (/** @type {number[]} */ all) => all.map((count) => count * 1000);
const hasHeats = (/** @type {Settings} */ { format, qualifying_rounds }) =>
  format === "heats" || (format === "knockout" && qualifying_rounds > 0);

/**
 * @type {{ key: "rounds" | "qualifying_rounds" | "bracket_size" | "first_to" | "duration_ms"
 *   | "round_limit_ms" | "break_ms" | "inspection_ms", label: Key, format?: Settings["format"],
 *   values: number[], name?: (value: number) => string }[]}
 */
const RULES = [
  { key: "rounds", label: "tournaments.rounds", format: "heats", values: range(1, 20) },
  {
    key: "qualifying_rounds",
    label: "tournaments.qualifyingRounds",
    format: "knockout",
    values: range(0, 12),
  },
  {
    key: "bracket_size",
    label: "tournaments.bracketSize",
    format: "knockout",
    values: [0, 2, 4, 8, 16, 32, 64, 128],
    name: (count) => (count ? `${count}` : t("tournaments.everyone")),
  },
  {
    key: "first_to",
    label: "tournaments.matchLength",
    format: "knockout",
    values: range(1, 7),
    name: (count) => t("host.firstTo", { count }),
  },
  {
    key: "duration_ms",
    label: "tournaments.duration",
    format: "arena",
    values: seconds([300, 600, 900, 1200, 1800, 2700, 3600, 7200]),
    name: spanText,
  },
  {
    key: "round_limit_ms",
    label: "tournaments.timeLimit",
    values: seconds([30, 60, 120, 180, 300, 600, 1800]),
    name: spanText,
  },
  {
    key: "break_ms",
    label: "tournaments.break",
    values: seconds([5, 10, 15, 30, 60, 120, 300]),
    name: spanText,
  },
  {
    key: "inspection_ms",
    label: "host.inspection",
    values: seconds(range(0, 15)),
    name: (ms) => (ms ? spanText(ms) : t("host.noInspection")),
  },
];

/**
 * The settings that only a tournament has. Each shows only in the formats that use it.
 * @param {Settings} terms Changed in place.
 */
export function ruleFields(terms) {
  const formats = /** @type {const} */ (["heats", "knockout", "arena"]);
  /** @type {[Settings["format"], string][]} */
  const choices = formats.map((format) => [format, t(`tournament.format.${format}`)]);
  const format = segmented(t("tournaments.format"), choices, (picked) =>
    change({ format: picked }),
  );
  const fields = RULES.map(({ key, label, values, name = String }) =>
    numberChoice(t(label), { values, name, value: terms[key] ?? 0 }, (value) => {
      change({ [key]: key === "bracket_size" ? value || null : value });
    }),
  );
  const byAverage = toggle("tournaments.byAverage", "tournaments.byAverageHint", (isOn) => {
    change({ scoring: isOn ? "average" : "points" });
  });
  const generated = toggle(
    "tournaments.generatedNames",
    "tournaments.generatedNamesHint",
    (isOn) => {
      change({ generated_names: isOn });
    },
  );
  const start = h("input", { type: "datetime-local" });
  // A date and time with no zone is read in the device's own.
  start.addEventListener("input", () =>
    change({ starts_at: start.value ? Date.parse(start.value) : null }),
  );

  /** @param {Partial<Settings>} changes */
  function change(changes) {
    Object.assign(terms, changes);
    for (const [index, rule] of RULES.entries())
      fields[index].hidden = (rule.format ?? terms.format) !== terms.format;
    byAverage.hidden = !hasHeats(terms);
  }
  format.set(terms.format);
  change({});

  return {
    elements: [
      format.element,
      h("div", { class: "rule-fields" }, ...fields),
      h("label", { class: "field start-field" }, t("tournaments.start"), start),
      h("p", { class: "hint" }, t("tournaments.startHint")),
      byAverage,
      generated,
    ],
    /** What is wrong with the start, or "". */
    problem() {
      if (start.validity.badInput) return t("tournaments.startIncomplete");
      const days = ((terms.starts_at ?? Date.now() + 1000) - Date.now()) / 86_400_000;
      if (days <= 0) return t("tournaments.startPassed");
      return days > MAX_DAYS_AHEAD
        ? t("tournaments.startOutOfRange", { days: MAX_DAYS_AHEAD })
        : "";
    },
  };
}

/**
 * @param {Key} label
 * @param {Key} hint
 * @param {(isOn: boolean) => void} onChange
 */
function toggle(label, hint, onChange) {
  const { element, box } = switchField(t(label), t(hint));
  box.addEventListener("change", () => onChange(box.checked));
  return element;
}
