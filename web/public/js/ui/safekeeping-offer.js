/** Asks for what `session/safekeeping.js` calls for, at a moment when the player is idle. */
import { t } from "../i18n/index.js";
import { isBusy } from "../lib/busy.js";
import { deviceStore } from "../lib/storage.js";
import { appUrl } from "../lib/urls.js";
import { api } from "../net/api.js";
import { shelf } from "../practice/shelf.js";
import { hasSat } from "../session/memory.js";
import { hasResultsToLose, invitationStands, mayInvite } from "../session/safekeeping.js";
import { button, h } from "./dom.js";

/** @import { Asked } from "../session/safekeeping.js" */

/** @returns {Asked} */
const asked = () => Object(deviceStore.get("safekeeping"));
/** @param {Asked} news */
const note = (news) => deviceStore.set("safekeeping", { ...asked(), ...news });

/**
 * @param {import("../session/connection.js").Connection} connection
 * @param {AbortSignal} signal Aborts when the player moves on, which takes the invitation away.
 */
export async function offerSafekeeping(connection, signal) {
  const { player } = connection;
  // Plain HTTP has no `navigator.storage`.
  const wantsPersistence = () => !asked().persistence && !!navigator.storage?.persist;
  const wantsInvitation = () => !connection.registered && mayInvite(asked(), Date.now());
  if (player?.kind !== "person" || !(wantsPersistence() || wantsInvitation())) return;

  const profile = hasSat() && (await api(`api/players/${player.id}`, { signal }).catch(() => null));
  const hasResults = !!profile && hasResultsToLose(profile);
  const hasPractised = (await (await shelf.open()).sessions()).some(({ plans }) => plans.length);
  if (signal.aborted || isBusy()) return;

  // A guest's practice is only in the browser, so only persistent storage can keep it.
  if (wantsPersistence() && (hasResults || hasPractised)) {
    // Firefox puts the question to the player, so it is asked once whatever the answer.
    note({ persistence: true });
    navigator.storage.persist().catch(() => {});
  }
  if (hasResults && wantsInvitation() && !document.querySelector(".account-news")) invite(signal);
}

/** @param {AbortSignal} signal */
function invite(signal) {
  const bar = h(
    "section",
    { class: "account-news", "aria-label": t("notice.label") },
    h("p", {}, t("account.invitation")),
    h("a", { class: "button", href: appUrl("account") }, t("account.addPassword")),
    button(t("notice.dismiss"), decline, "quiet"),
  );

  function decline() {
    note({ declined: true });
    bar.remove();
  }

  if (!invitationStands(asked(), Date.now())) note({ invitedAt: Date.now() });
  signal.addEventListener("abort", () => bar.remove());
  document.querySelector("main")?.before(bar);
}
