/**
 * A guest lives only in the browser's storage, which Safari deletes after seven days away. These
 * rules say when to ask the browser to keep it, and when to invite the guest to add a password.
 */

/**
 * @typedef {object} Asked What this browser has been asked already.
 * @property {boolean} [persistence]
 * @property {number} [invitedAt] In milliseconds since 1970.
 * @property {boolean} [declined]
 */

const RATED_RACES_WORTH_KEEPING = 3;
/** An invitation stays for this long from when it was first shown, through reloads and races. */
const INVITATION_STANDS_MS = 60 * 60 * 1000;
/** One that got no answer comes back after this long. */
const INVITE_AGAIN_MS = 30 * 24 * 60 * 60 * 1000;

/** @param {Pick<import("../views/profile/figures.js").Profile, "ratings" | "sizes">} profile */
export function hasResultsToLose({ ratings, sizes }) {
  const rated = Object.values(ratings).reduce((sum, { races }) => sum + races, 0);
  return rated >= RATED_RACES_WORTH_KEEPING || Object.values(sizes).some(({ best }) => best.time);
}

/**
 * @param {Asked} asked
 * @param {number} now
 */
export function mayInvite(asked, now) {
  const { declined, invitedAt } = asked;
  const isResting = !!invitedAt && now - invitedAt < INVITE_AGAIN_MS;
  return !declined && (!isResting || invitationStands(asked, now));
}

/**
 * Whether showing the invitation now would be showing the last one again.
 * @param {Asked} asked
 * @param {number} now
 */
export function invitationStands({ invitedAt }, now) {
  return !!invitedAt && now - invitedAt < INVITATION_STANDS_MS;
}
