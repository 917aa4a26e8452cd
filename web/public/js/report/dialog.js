import { t } from "../i18n/index.js";
import { api } from "../net/api.js";
import { ownToken } from "../session/identity.js";
import { announce, button, h } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { limitLength } from "../ui/length-limit.js";
import { openDialog } from "../ui/passing-dialog.js";
import { setSentence } from "../ui/sentences.js";

/** @import { Subject } from "./button.js" */

const LONGEST_NOTE = 200;

/**
 * Asks what is wrong, and tells the site's admins.
 * @param {Subject[]} subjects
 */
export function openReport(subjects) {
  openDialog(t("report.heading"), (close) => {
    const note = limitLength(h("input", { autocomplete: "off", dir: "auto" }), LONGEST_NOTE);
    const field = h("label", { class: "field" }, t("report.note"), note);
    const cancel = button(t("common.cancel"), close);
    const asking = form(t("report.send"), [choices(subjects), field], send, "primary");

    /** @param {Record<string, FormDataEntryValue>} values */
    async function send({ choice }) {
      const { kind, subject } = subjects[Number(choice)];
      const body = { kind, subject, note: note.value.trim() || undefined };
      await api("api/reports", { method: "POST", body, token: ownToken() });
      const done = button(t("common.done"), close, "primary");
      asking.replaceWith(h("p", {}, t("report.thanks")));
      cancel.replaceWith(done);
      done.focus();
      announce(t("report.thanks"));
    }
    return [asking, cancel];
  });
}

/**
 * Among several none is picked, so that nobody is reported by a slip.
 * @param {Subject[]} subjects
 */
function choices(subjects) {
  const options = subjects.map(({ label }, index) => {
    const radio = h("input", { type: "radio", name: "choice", value: `${index}`, required: "" });
    radio.checked = subjects.length === 1;
    const words = h("span");
    setSentence(words, label);
    return h("label", {}, radio, words);
  });
  return h("fieldset", { class: "report-choices" }, h("legend", {}, t("report.what")), ...options);
}
