import { formatNumber, t } from "../../i18n/index.js";
import { api } from "../../net/api.js";
import { ownToken } from "../../session/identity.js";
import { h, setText } from "../../ui/dom.js";
import { note, panel } from "../../ui/records.js";

const PATH = "api/account/practice/settings";

/** How much of the account's room practice takes, and whether the profile shows it. */
export function practice() {
  const shown = h("input", { type: "checkbox", role: "switch", disabled: "" });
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
        const { bytes, max_bytes } = settings.usage;
        const [used, max] = [bytes, max_bytes].map((count) => formatNumber(count / 2 ** 20, 1));
        setText(usage, t("keeping.account", { used, max }));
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
  const choice = h("label", { class: "setting" }, h("span", {}, t("account.showPractice")), shown);
  return panel(t("nav.practice"), usage, choice, note(t("account.showPracticeText")), problem);
}
