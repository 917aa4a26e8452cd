import { t } from "../i18n/index.js";
import { access } from "../net/access.js";
import { api } from "../net/api.js";
import { h, setText } from "../ui/dom.js";
import { AS_TYPED } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { siteLinks } from "../ui/site-links.js";
import { takeCodeFromLink } from "./link.js";

/**
 * Trades the code for a cookie. Rejects with an `ApiError`.
 * @param {string} code
 */
export async function sendCode(code) {
  await api("api/access", { method: "POST", body: { code } });
  access.grant(code.trim());
}

/**
 * The question, its field, and the way to reach the operator.
 * @param {string} text Why it is asked.
 * @param {AbortSignal} signal
 */
export function codeForm(text, signal) {
  const input = h("input", { name: "code", required: "", autofocus: "", ...AS_TYPED });
  const field = h("label", { class: "field" }, t("access.code"), input);
  const asking = form(t("access.enter"), [field], () => sendCode(input.value), "primary");

  // A link to the page that is already open loads no new document.
  function tryLink() {
    input.value = takeCodeFromLink() ?? "";
    if (input.value) asking.requestSubmit();
  }
  window.addEventListener("hashchange", tryLink, { signal });

  return {
    parts: [
      h("h1", { id: "access-title" }, t("access.title")),
      h("p", {}, text),
      asking,
      siteLinks(),
    ],
    /**
     * @param {string} code One that came in a link, and did not work.
     * @param {string} reason
     */
    showFailure(code, reason) {
      input.value = code;
      setText(/** @type {Element} */ (asking.querySelector(".problem")), reason);
    },
  };
}
