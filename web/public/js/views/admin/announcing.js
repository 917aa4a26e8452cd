/** What is told to everyone: the announcement, and the switch that stops new races. */

import { buttonRow, keepReading } from "../../admin/parts.js";
import { verbatim } from "../../admin/wording.js";
import { language, t } from "../../i18n/index.js";
import { tabStore } from "../../lib/storage.js";
import { h, setText } from "../../ui/dom.js";
import { form } from "../../ui/form.js";
import { formatDateTime } from "../../ui/format.js";
import { limitLength } from "../../ui/length-limit.js";
import { rebuilder } from "../../ui/rebuilder.js";
import { note, panel } from "../../ui/records.js";

/** @import { Actor } from "../../admin/actor.js" */

const LONGEST_TEXT = 300;
const MINUTES_IN = { minute: 1, hour: 60, day: 24 * 60 };
/** @type {[number, keyof typeof MINUTES_IN][]} */
const SPANS = [
  [15, "minute"],
  [1, "hour"],
  [4, "hour"],
  [1, "day"],
  [7, "day"],
  [30, "day"],
];
const USUAL_MINUTES = 60;

/** @type {import("./index.js").Section} */
export function announcing(context, actor) {
  const [current, races] = [h("div", { class: "admin-stack" }), h("div", { class: "admin-stack" })];
  const [drawCurrent, drawRaces] = [rebuilder(current), rebuilder(races)];

  /** @param {import("../../admin/types.js").Overview} overview */
  function show({ announcement, paused }) {
    drawCurrent(announcement, () =>
      announcement
        ? [
            h("blockquote", {}, verbatim(announcement.text)),
            note(t("admin.shownUntil", { when: formatDateTime(announcement.ends_at) })),
            buttonRow(actor.button(t("organiser.takeDown"), { action: "withdraw" })),
          ]
        : [],
    );
    const action = paused ? "resume" : "pause";
    drawRaces(paused, () => [
      note(t(paused ? "admin.pausedText" : "admin.pauseText")),
      buttonRow(actor.button(t(`admin.${action}`), { action })),
    ]);
  }

  const { status, refresh } = keepReading(context, () => "api/admin/overview", show);
  context.connection.on("message", ({ type }) => type === "notice" && refresh(), context.signal);
  const announcement = panel(t("organiser.announcement"), current, announcementForm(actor));
  return { parts: [status, panel(t("admin.newRaces"), races), announcement], refresh };
}

/** @param {Actor} actor */
function announcementForm(actor) {
  const text = limitLength(h("textarea", { required: "", rows: "3", dir: "auto" }), LONGEST_TEXT);
  const excess = h("p", { class: "problem", role: "status" });
  const options = SPANS.map(([count, unit]) => {
    const name = new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay: "long" });
    const option = h("option", { value: `${count * MINUTES_IN[unit]}` }, name.format(count));
    option.defaultSelected = option.value === `${USUAL_MINUTES}`;
    return option;
  });
  const span = h("select", { "aria-label": t("admin.showFor") }, ...options);
  const fields = [
    h("label", { class: "field" }, t("admin.announcementText"), text),
    excess,
    h("label", { class: "field" }, t("admin.showFor"), span),
  ];
  async function send() {
    // The bar is one paragraph.
    const line = text.value.replace(/\s+/g, " ").trim();
    await actor.send({ action: "announce", text: line, duration_ms: 60_000 * Number(span.value) });
    tabStore.set("announcementDraft", null);
  }

  function keepDraft() {
    setText(excess, text.validity.customError ? text.validationMessage : "");
    tabStore.set("announcementDraft", { text: text.value, minutes: span.value });
  }

  const element = form(t("admin.announce"), fields, send, "primary");
  element.addEventListener("input", keepDraft);
  const draft = Object(tabStore.get("announcementDraft"));
  if (options.some(({ value }) => value === draft.minutes)) span.value = draft.minutes;
  if (typeof draft.text === "string") {
    text.value = draft.text;
    text.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return element;
}
