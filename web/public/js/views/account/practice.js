import { t } from "../../i18n/index.js";
import { api } from "../../net/api.js";
import { shelf } from "../../practice/shelf.js";
import { ownToken } from "../../session/identity.js";
import { h, setText } from "../../ui/dom.js";
import { switchField } from "../../ui/fields.js";
import { note, panel } from "../../ui/records.js";
import { keepingProblem, usageText } from "../practice/keeping.js";

const PATH = "api/account/practice/settings";

/**
 * How much of the account's room practice takes, and whether the profile shows it.
 * @param {AbortSignal} signal
 */
export function practice(signal) {
  const { element: choice, box: shown } = switchField(t("account.showPractice"));
  shown.disabled = true;
  const [usage, problem] = [note(), h("p", { class: "problem", role: "alert" })];
  let changes = Promise.resolve();

  /** @param {{ method: string, body: object }} [request] Made after any before it. */
  function ask(request) {
    const token = ownToken();
    const own = changes.then(async () => {
      try {
        const settings = await api(PATH, { ...request, token });
        if (changes !== own) return;
        Object.assign(shown, { checked: settings.on_profile, disabled: false });
        setText(usage, usageText(settings.usage));
        setText(problem, "");
      } catch (error) {
        if (request) shown.checked = !shown.checked;
        setText(problem, /** @type {Error} */ (error).message);
      }
    });
    changes = own;
  }

  shown.addEventListener("change", () =>
    ask({ method: "PUT", body: { on_profile: shown.checked } }),
  );
  ask();
  return panel(
    t("nav.practice"),
    usage,
    leftOut(signal),
    choice,
    note(t("account.showPracticeText")),
    problem,
  );
}

/**
 * Says so while some solves are not on the account.
 * @param {AbortSignal} signal
 */
function leftOut(signal) {
  const element = h("p", { class: "problem" }, keepingProblem());
  shelf.on("status", () => setText(element, keepingProblem()), signal);
  return element;
}
