import { Connection } from "./connection.js";
import { Presence } from "./presence.js";

/** @import { ViewContext } from "../router.js" */
/** @import { Choice } from "./types.js" */

/** Watches on a socket of its own. A request for a place is the tab's main session's to make. */
class SidePresence extends Presence {
  #main;

  /**
   * @param {Connection} connection
   * @param {ViewContext} main
   */
  constructor(connection, main) {
    super(connection);
    this.#main = main;
  }

  /** @param {Choice} choice */
  choose(choice) {
    const { router, presence } = this.#main;
    if (choice.type === "takeSeat") router.go(`r/${this.room?.code}`);
    else if (choice.type === "go" && choice.destination.type !== "watch") {
      router.go("").then(() => presence.go(choice.destination));
    } else super.choose(choice);
  }
}

/**
 * A view's context in which watching costs no seat. One socket is in one room at a time, so while
 * the tab holds a seat, the view gets a second socket.
 * @param {ViewContext} context
 * @returns {ViewContext}
 */
export function forWatching(context) {
  return context.presence.isAway ? onSecondSocket(context) : context;
}

/**
 * A view's context with a socket of its own, which closes with the context's signal.
 * @param {ViewContext} context
 * @returns {ViewContext}
 */
export function onSecondSocket(context) {
  const connection = new Connection();
  const presence = new SidePresence(connection, context);
  presence.load().then(() => connection.start(context.signal));
  return { ...context, connection, presence };
}
