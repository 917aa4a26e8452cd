import { t } from "../i18n/index.js";
import { ApiError, api } from "../net/api.js";
import { ownToken } from "../session/identity.js";
import { h } from "../ui/dom.js";
import { confirmButton, onceButton } from "../ui/presses.js";
import { letPageSettle } from "./settle.js";
import { entryText } from "./wording.js";

/** @import { Entry, Request } from "./types.js" */

/**
 * Carries out an admin's actions. Its element says what came of the last one, and offers Undo.
 */
export class Actor {
  #words = h("p", { role: "status" });
  #buttons = h("div", { class: "actions" });
  element = h("div", { class: "admin-outcome", tabindex: "-1" }, this.#words, this.#buttons);
  /** @type {Set<string>} The requests that await their answer. */
  #pending = new Set();
  #onChange;

  /** @param {() => void} onChange Called when what the page shows may be out of date. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * For an action that can be undone, which acts at once.
   * @param {string} label
   * @param {Request} request
   */
  button(label, request) {
    return onceButton(label, () => this.#press(request));
  }

  /**
   * For one that cannot, which asks first.
   * @param {string} label
   * @param {Request} request
   */
  finalButton(label, request) {
    return confirmButton(label, t("admin.sure"), () => this.#press(request), "plain");
  }

  /** @param {Entry} entry */
  undoButton({ id }) {
    return this.button(t("common.undo"), { action: "undo", subject: `${id}` });
  }

  /**
   * For a form, which shows a refusal beside its fields. Rejects with an `ApiError`.
   * @param {Request} request
   * @param {() => void} [onDone] Called before the outcome takes the focus.
   */
  async send(request, onDone) {
    letPageSettle();
    try {
      /** @type {{ entry: Entry | null }} */
      const { entry } = await api("api/admin/actions", {
        method: "POST",
        body: request,
        token: ownToken(),
      });
      onDone?.();
      const undo = entry?.can_undo && !entry.undoes ? [this.undoButton(entry)] : [];
      this.#show(entry ? entryText(entry) : [t("admin.alreadySo")], ...undo, this.#closer());
      // The button that was pressed may go, and a second Enter must not land on the next case's.
      this.element.focus({ preventScroll: true });
    } catch (error) {
      const isUnanswered = error instanceof ApiError && ["offline", "timeout"].includes(error.code);
      // These words stay true once the connection is back.
      throw isUnanswered ? new ApiError(error.code, t("admin.noAnswer")) : error;
    } finally {
      letPageSettle();
      // With no answer, it may have been done all the same.
      this.#onChange();
    }
  }

  /** @param {Request} request */
  async #press(request) {
    const key = JSON.stringify(request);
    if (this.#pending.has(key)) return;
    this.#pending.add(key);
    this.#show([t("admin.working")]);
    await this.send(request).catch(({ message }) => {
      this.#show([message], this.button(t("common.retry"), request), this.#closer());
    });
    this.#pending.delete(key);
  }

  #closer() {
    const close = () => {
      letPageSettle();
      this.#show([]);
    };
    return onceButton(t("common.ok"), close, "quiet");
  }

  /**
   * @param {(Node | string)[]} words
   * @param {HTMLElement[]} buttons
   */
  #show(words, ...buttons) {
    if (this.#buttons.contains(document.activeElement)) this.element.focus({ preventScroll: true });
    this.#words.replaceChildren(...words);
    this.#buttons.replaceChildren(...buttons);
  }
}
