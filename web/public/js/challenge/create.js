import { api } from "../net/api.js";
import { ownToken } from "../session/identity.js";
import { onceButton } from "../ui/presses.js";
import { prompts } from "../ui/prompts.js";

/** @import { ViewContext } from "../router.js" */

let isCreating = false;

/**
 * Makes a challenge and shows its page, or says why not.
 * @param {Pick<ViewContext, "router" | "signal">} context
 * @param {string} size
 * @param {string} [rival] The id of the player that it is for.
 */
export async function createChallenge({ router, signal }, size, rival) {
  if (isCreating) return;
  isCreating = true;
  try {
    const request = { method: "POST", body: { size, rival }, token: ownToken(), signal };
    await router.go(`c/${(await api("api/challenges", request)).id}`);
  } catch (error) {
    if (!signal.aborted) prompts.tell(/** @type {Error} */ (error).message);
  }
  isCreating = false;
}

/**
 * @param {Pick<ViewContext, "router" | "signal">} context
 * @param {string} label
 * @param {() => string} size
 * @param {string} [rival]
 */
export function challengeButton(context, label, size, rival) {
  return onceButton(label, () => createChallenge(context, size(), rival));
}
