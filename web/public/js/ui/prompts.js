/**
 * Small prompts over the page, one at a time. They take no focus and shift nothing, so a solve
 * goes on under them.
 */
import { t } from "../i18n/index.js";
import { h } from "./dom.js";
import { onceButton, pause } from "./presses.js";
import { playSound } from "./sound.js";

/**
 * @typedef {object} Prompt
 * @property {string} key It takes the place of an earlier one with the same key.
 * @property {string} text
 * @property {number} lastsMs From when it is added, whether or not it has been shown.
 * @property {{ label: string, act: () => void }} [accept]
 * @property {{ label: string, act: () => void }} [decline] Without this it can be dismissed.
 * @property {() => void} [onLapse]
 * @property {boolean} [showsInRace]
 */

const NEWS_MS = 8000;
const MOST_WAITING = 5;

class Prompts {
  /** @type {(Prompt & { timer: number })[]} The latest is shown first. */
  #all = [];
  /** @type {Prompt | undefined} */
  #shown;
  /** @type {HTMLElement | undefined} */
  #element;
  /** @type {"free" | "racing" | "unattended"} */
  #page = "free";

  /** It must be in the page before its first words, for a screen reader to say them. */
  mount() {
    this.#element = h("div", { class: "prompts", "aria-live": "polite" });
    return this.#element;
  }

  /** @param {Prompt} prompt */
  add(prompt) {
    const lapse = () => {
      this.remove(prompt.key);
      prompt.onLapse?.();
    };
    this.#drop(prompt.key);
    this.#all.unshift({ ...prompt, timer: setTimeout(lapse, prompt.lastsMs) });
    for (const { key } of this.#all.slice(MOST_WAITING)) this.#drop(key);
    this.#draw();
  }

  /** @param {string} text News that needs no answer. */
  tell(text) {
    this.add({ key: "news", text, lastsMs: NEWS_MS });
  }

  /** @param {string} key */
  remove(key) {
    this.#drop(key);
    this.#draw();
  }

  /** @param {"free" | "racing" | "unattended"} page What the page is doing. */
  follow(page) {
    this.#page = page;
    this.#draw();
  }

  /** @param {string} key */
  #drop(key) {
    clearTimeout(this.#all.find((prompt) => prompt.key === key)?.timer);
    this.#all = this.#all.filter((prompt) => prompt.key !== key);
  }

  #draw() {
    const prompt = this.#all.find(
      ({ showsInRace }) => this.#page === "free" || (this.#page === "racing" && showsInRace),
    );
    if (prompt === this.#shown) return;
    this.#shown = prompt;
    this.#element?.replaceChildren(prompt ? this.#card(prompt) : "");
    if (prompt?.accept) playSound("count");
  }

  /** @param {Prompt} prompt */
  #card({ key, text, accept, decline = { label: t("notice.dismiss"), act() {} } }) {
    const buttons = [accept ?? [], decline].flat().map((answer) => {
      const press = () => {
        this.remove(key);
        answer.act();
      };
      const element = onceButton(answer.label, press, answer === accept ? "primary" : "quiet");
      // It may come up under a finger.
      pause(element);
      return element;
    });
    const attributes = { class: "prompt", "aria-label": t("prompt.label") };
    return h("section", attributes, h("p", {}, text), h("div", { class: "actions" }, ...buttons));
  }
}

export const prompts = new Prompts();
