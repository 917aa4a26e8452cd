/** @param {Pick<import("../net/protocol.js").TournamentNews, "phase">} news */
export const hasEnded = ({ phase }) => phase === "over" || phase === "cancelled";
