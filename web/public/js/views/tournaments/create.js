import { language, t } from "../../i18n/index.js";
import { api } from "../../net/api.js";
import { uploadPhoto } from "../../pictures/upload.js";
import { GENTLE, UNIFORM } from "../../rules/shuffle.js";
import { ownToken } from "../../session/identity.js";
import { button, h, setText } from "../../ui/dom.js";
import { limitLength } from "../../ui/length-limit.js";
import { boardFields } from "../room/host/settings-fields.js";
import { ruleFields } from "./rule-fields.js";

/** @import { Settings } from "../../tournament/types.js" */
/** @typedef {{ terms: Settings, photo: File | null }} Draft */

const MINUTE_MS = 60_000;
export const PRESETS = /** @type {const} */ (["class", "open", "arena"]);

/** @type {Settings} */
const USUAL = {
  name: "",
  format: "heats",
  size: "4x4",
  shuffle: UNIFORM,
  picture: "numbers",
  inspection_ms: 0,
  starts_at: null,
  round_limit_ms: 3 * MINUTE_MS,
  break_ms: 15_000,
  listed: false,
  rounds: 5,
  scoring: "points",
  first_to: 2,
  qualifying_rounds: 0,
  bracket_size: null,
  duration_ms: 15 * MINUTE_MS,
  generated_names: false,
};

/** @type {Record<(typeof PRESETS)[number], Partial<Settings>>} */
const DIFFERENCES = {
  class: { size: "3x3", shuffle: GENTLE },
  open: { format: "knockout", qualifying_rounds: 3, bracket_size: 16, listed: true },
  arena: { format: "arena", size: "3x3", break_ms: 10_000 },
};

/**
 * A name and one button, with all else folded away.
 * @param {import("../../router.js").ViewContext} context
 */
export function creationDialog({ router, signal }) {
  const element = h("dialog", { class: "dialog sheet", "aria-labelledby": "creation-title" });
  let opening = new AbortController();
  element.addEventListener("close", () => element.open || opening.abort());
  signal.addEventListener("abort", () => opening.abort());

  return {
    element,
    /** @param {(typeof PRESETS)[number]} preset */
    open(preset) {
      opening.abort();
      opening = new AbortController();
      const onMade = (/** @type {string} */ code) => router.go(`t/${code}`);
      element.replaceChildren(
        creationForm(preset, { onMade, onCancel: () => element.close() }, opening.signal),
      );
      element.showModal();
      element.querySelector("input")?.select();
    },
  };
}

/**
 * @param {(typeof PRESETS)[number]} preset
 * @param {{ onMade: (code: string) => void, onCancel: () => void }} outcomes
 * @param {AbortSignal} signal
 */
function creationForm(preset, { onMade, onCancel }, signal) {
  /** @type {Draft} */
  const draft = { terms: { ...USUAL, ...DIFFERENCES[preset] }, photo: null };
  const name = limitLength(h("input", { autocomplete: "off", dir: "auto" }), 60);
  name.value = t(`tournaments.presetName.${preset}`);
  const hints = {
    photo: t("tournaments.photoHint"),
    noPhoto: t("tournaments.noPhotoWhenListed"),
    listed: t("tournaments.listedHint"),
    noListing: t("tournaments.noListingWithPhoto"),
  };
  const rules = ruleFields(draft.terms);
  const { sections, settled } = boardFields(draft, { hints, rules: rules.elements }, signal);
  const folded = h("div", { class: "sheet-body host-fields" }, ...sections);
  const about = h("p", { class: "hint" }, t(`tournaments.presetText.${preset}`));
  const more = h("details", {}, h("summary", {}, t("tournaments.moreSettings")), folded);
  // The preset's description stops being true once its settings can be changed.
  more.addEventListener("toggle", () => about.remove());
  const body = h(
    "div",
    { class: "sheet-body creation" },
    h("label", { class: "field" }, t("tournaments.name"), name),
    about,
    more,
  );
  const problem = h("p", { class: "problem", role: "alert" });
  const create = h("button", { class: "button primary" }, t("tournaments.create"));
  const buttons = h("div", { class: "actions" }, button(t("common.cancel"), onCancel), create);
  const title = h("h2", { id: "creation-title" }, t(`tournaments.preset.${preset}`));
  // The page words each problem itself, in its own language.
  const form = h("form", { novalidate: "" }, title, body, h("footer", {}, problem, buttons));

  async function check() {
    if (!(await settled())) throw new Error(t("host.badPhoto"));
    draft.terms.name = name.value;
    if (!name.value.trim()) throw new Error(t("tournaments.needsName"));
    if (name.validity.customError) throw new Error(name.validationMessage);
    if (rules.problem()) throw new Error(rules.problem());
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (body.inert) return;
    body.inert = true;
    setText(problem, "");
    setText(create, t("tournaments.creating"));
    try {
      const code = await check().then(() => make(draft, signal));
      if (!signal.aborted) onMade(code);
    } catch (error) {
      body.inert = false;
      setText(problem, Object(error).message);
      setText(create, t("tournaments.create"));
    }
  });
  return form;
}

/**
 * @param {Draft} draft
 * @param {AbortSignal} signal
 * @returns {Promise<string>} The new tournament's code.
 */
async function make({ terms, photo }, signal) {
  const token = ownToken();
  if (!token) throw new Error(t("api.offline"));
  const { code } = await api("api/tournaments", {
    method: "POST",
    body: { ...terms, language },
    token,
  });
  const path = `api/tournaments/${code}`;
  try {
    if (photo) await uploadPhoto(photo, { path, signal, onProgress() {} });
  } catch (error) {
    // Delete the tournament, so that a second try does not leave a copy with no photo.
    await api(path, { method: "DELETE", token }).catch(() => {});
    throw error;
  }
  return code;
}
