/** What an admin can do about one player, in a search's results and on their profile. */
import { rich, t } from "../i18n/index.js";
import { button, h, redrawKeepingFocus } from "../ui/dom.js";
import { form } from "../ui/form.js";
import { openDialog } from "../ui/passing-dialog.js";
import { note } from "../ui/records.js";
import { Actor } from "./actor.js";
import { evidence } from "./evidence.js";
import { adminPanel, buttonRow, folded, keepReading } from "./parts.js";
import { verbatim } from "./wording.js";

/** @import { FoundPlayer } from "./types.js" */

/**
 * How the player stands, and the actions that fit that.
 * @param {FoundPlayer} player
 * @param {Actor} actor
 */
export function playerTools(player, actor) {
  const { id: subject, banned, admin, name_locked, flagged } = player;
  const marks = /** @type {const} */ (["admin", "banned", "name_locked", "flagged"])
    .filter((mark) => player[mark])
    .map((mark) => h("b", { class: "admin-mark" }, t(`admin.is.${mark}`)));
  const kind = t(player.registered ? "profile.registered" : "profile.guest");
  const facts = h("span", {}, `${kind} · ${t("admin.raceCount", { count: player.races })}`);
  const action = banned ? "unban" : "ban";
  return [
    h("p", { class: "note admin-facts" }, facts, ...marks),
    buttonRow(
      button(t("admin.rename"), () => askForName(player, actor)),
      name_locked ? actor.button(t("admin.release"), { action: "release", subject }) : "",
      admin && !banned ? "" : actor.button(t(`admin.${action}`), { action, subject }),
      flagged ? actor.finalButton(t("admin.clearPlayer"), { action: "clear_player", subject }) : "",
    ),
  ];
}

/**
 * @param {FoundPlayer} player
 * @param {Actor} actor
 */
function askForName({ id, name, registered }, actor) {
  openDialog(t("admin.rename"), (close) => {
    const input = h("input", { autocomplete: "off", spellcheck: "false", dir: "auto" });
    const label = rich("admin.newName", { name: verbatim(name) });
    const content = [
      h("label", { class: "field" }, h("span", {}, ...label), input),
      h("p", { class: "hint" }, t("admin.newNameHint")),
      registered ? h("p", { class: "hint" }, t("admin.newNameSignsIn")) : "",
    ];
    const send = () =>
      actor.send({ action: "rename", subject: id, name: input.value.trim() || undefined }, close);
    return [form(t("admin.rename"), content, send, "primary"), button(t("common.cancel"), close)];
  });
}

/**
 * The panel on a profile.
 * @param {import("./parts.js").Context} page
 * @param {string} id
 * @param {() => void} onChange
 */
export function profileTools(page, id, onChange) {
  return adminPanel(page, (context) => {
    const tools = h("div", { class: "admin-stack" });
    const actor = new Actor(() => {
      refresh();
      onChange();
    });

    /** @param {{ players: FoundPlayer[] }} answer */
    function show({ players }) {
      const player = players.find((player) => player.id === id);
      redrawKeepingFocus(
        tools,
        ...(player ? playerTools(player, actor) : [note(t("admin.nobody"))]),
      );
    }

    const { status, refresh } = keepReading(context, () => `api/admin/players?text=${id}`, show);
    const solves = folded(t("evidence.title"), () => evidence(id, null, context.signal));
    return [status, tools, actor.element, solves];
  });
}
