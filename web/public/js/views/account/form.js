import { t } from "../../i18n/index.js";
import { h, setText } from "../../ui/dom.js";

/**
 * @param {string} label
 * @param {Record<string, string>} attributes
 */
function field(label, attributes) {
  return h("label", { class: "field" }, label, h("input", { required: "", ...attributes }));
}

/** @param {string} value */
export function nameField(value = "") {
  const typing = { autocapitalize: "none", spellcheck: "false", dir: "auto" };
  return field(t("account.name"), { name: "name", autocomplete: "username", value, ...typing });
}

/**
 * Tells a password manager whose password a form is about.
 * @param {string} value
 */
export function knownName(value) {
  return h("input", { hidden: "", autocomplete: "username", value });
}

/**
 * @param {string} label
 * @param {"current" | "new"} age
 */
export function passwordField(label, age, name = "password") {
  return field(label, { type: "password", name, autocomplete: `${age}-password` });
}

/**
 * A form that sends one request at a time, and says beside itself how that went.
 * @param {string} action The button's label.
 * @param {(Node | string)[]} content
 * @param {(values: Record<string, FormDataEntryValue>) => Promise<unknown>} send
 *   May give a sentence to show.
 */
export function form(action, content, send, look = "plain") {
  const submit = h("button", { class: `button ${look}` }, action);
  const problem = h("p", { class: "problem", role: "alert" });
  const done = h("p", { role: "status" });
  const foot = h("div", {}, submit, problem, done);
  const element = h("form", { method: "post", class: "account-form" }, ...content, foot);
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    // Not `disabled`, which would drop the focus.
    if (submit.hasAttribute("aria-disabled")) return;
    submit.setAttribute("aria-disabled", "true");
    for (const line of [problem, done]) setText(line, "");
    try {
      const outcome = await send(Object.fromEntries(new FormData(element)));
      if (typeof outcome === "string") setText(done, outcome);
      element.reset();
    } catch (error) {
      setText(problem, /** @type {Error} */ (error).message);
    }
    submit.removeAttribute("aria-disabled");
  });
  return element;
}
