/**
 * @typedef {{ type: "queue", size: string }
 *   | { type: "create", size: string, bot?: number }
 *   | { type: "race_ghost", race: string, seat: number, name?: string }
 *   | { type: "join" | "watch", room: string }
 * } Destination `bot`, a level, and `name`, a ghost's owner's, are the page's own, and are not sent.
 */
export {};
