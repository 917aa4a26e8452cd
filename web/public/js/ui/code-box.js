import { t } from "../i18n/index.js";
import { appUrl } from "../lib/urls.js";
import { CODE_LENGTHS, pathOfCode, readCode } from "../net/room-code.js";
import { h, setText } from "./dom.js";
import { noteTyped, takeRefused } from "./typed-code.js";

/** A field for the code or link of a room or a tournament, which leads there. */
export function codeBox() {
  const input = h("input", {
    "aria-label": t("code.label"),
    placeholder: t("code.label"),
    maxlength: "300",
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  const problem = h("p", { role: "alert" });
  // Following a link leaves the way there to the router.
  const link = h("a", { hidden: "" });
  const join = h("button", { class: "button" }, t("code.join"));
  const element = h("form", { class: "code-box" }, input, join, problem, link);

  /** @param {string} text */
  function complain(text) {
    input.setAttribute("aria-invalid", `${text !== ""}`);
    setText(problem, text);
    if (text) element.scrollIntoView({ block: "nearest" });
  }

  input.addEventListener("input", () => complain(""));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    const target = readCode(input.value);
    if (!target) return complain(t("code.malformed", CODE_LENGTHS));
    link.href = appUrl(pathOfCode(target));
    noteTyped(input.value);
    link.click();
  });

  const refused = takeRefused();
  if (refused) {
    input.value = refused.text;
    // Neither the focus nor an alert works until the box is in the page.
    requestAnimationFrame(() => {
      complain(refused.problem);
      input.focus();
    });
  }
  return element;
}
