/** Tells the player, on whatever page, of invitations and of news about their challenges. */
import { summaryText, wantsAttention } from "../challenge/wording.js";
import { t } from "../i18n/index.js";
import { tabStore } from "../lib/storage.js";
import { api } from "../net/api.js";
import { callAttention } from "../ui/attention.js";
import { formatSize } from "../ui/format.js";
import { isolatedName } from "../ui/player-name.js";
import { prompts } from "../ui/prompts.js";
import { ownStore, ownToken } from "./identity.js";
import { isInRace } from "./state.js";

/** @import { OwnChallenge } from "../challenge/types.js" */
/** @import { ServerMessage } from "../net/protocol.js" */
/** @typedef {Extract<ServerMessage, { type: "invitation" }> & { until: number }} Invitation */

const INVITATION_MS = 60_000;
const CHALLENGE_NEWS_MS = 20_000;
const TOLD_KEPT = 20;
/** Nobody sits at these pages to answer. */
const UNATTENDED = /^tv$|\/overlay$/;

/** @param {import("./attend.js").Session} session */
export function hearCallers({ connection, presence, router }) {
  /** @type {string | undefined} The player whose missed news has been read. */
  let caughtUp;

  /** @param {Invitation} invitation */
  function showInvitation(invitation) {
    const { from, room, size, until } = invitation;
    const text = t("invite.prompt", { name: isolatedName(from), size: formatSize(size) });
    function accept() {
      tabStore.set("invitation", null);
      router.go(`r/${room}?from=${from.id}`);
    }
    function refuse() {
      tabStore.set("invitation", null);
      connection.send({ type: "decline", player: from.id, room });
    }
    tabStore.set("invitation", invitation);
    prompts.add({
      key: `invitation ${from.id}`,
      text,
      lastsMs: Math.min(INVITATION_MS, until - Date.now()),
      accept: { label: t("invite.accept"), act: accept },
      decline: { label: t("seat.notNow"), act: refuse },
      onLapse: refuse,
    });
    if (document.hidden) callAttention(text, "count");
  }

  /**
   * The server lists a challenge's news until its page is opened, but each is prompted once.
   * @param {string} [id] Of the one that the socket has just told of.
   */
  async function catchUp(id) {
    const list = await api("api/challenges", { token: ownToken() }).catch(() => null);
    const told = [ownStore().get("toldChallenges") ?? []].flat();
    const mark = (/** @type {OwnChallenge} */ one) => `${one.id} ${one.news ? one.attempts : ""}`;
    /** @type {OwnChallenge | undefined} */
    const fresh = list?.challenges.find(
      (/** @type {OwnChallenge} */ one) =>
        wantsAttention(one) && !told.includes(mark(one)) && (!id || one.id === id),
    );
    if (!fresh || presence.state.page.toUpperCase() === `C/${fresh.id}`) return;
    ownStore().set("toldChallenges", [mark(fresh), ...told].slice(0, TOLD_KEPT));
    prompts.add({
      key: `challenge ${fresh.id}`,
      text: summaryText(fresh, connection.player?.id),
      lastsMs: CHALLENGE_NEWS_MS,
      accept: { label: t("challenge.open"), act: () => router.go(`c/${fresh.id}`) },
    });
  }

  function followPage() {
    if (UNATTENDED.test(presence.state.page)) prompts.follow("unattended");
    else prompts.follow(isInRace(presence.seat) ? "racing" : "free");
  }

  connection.on("message", (message) => {
    if (message.type === "invitation")
      showInvitation({ ...message, until: Date.now() + INVITATION_MS });
    if (message.type === "challenge") catchUp(message.id);
  });
  connection.on("online", ({ player }) => {
    if (caughtUp !== player.id) catchUp();
    caughtUp = player.id;
  });
  presence.on("change", followPage);
  followPage();
  const unanswered = Object(tabStore.get("invitation"));
  if (unanswered.until > Date.now()) showInvitation(unanswered);
}
