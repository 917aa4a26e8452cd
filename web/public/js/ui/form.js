import { h, setText } from "./dom.js";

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
