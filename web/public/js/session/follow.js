import { poll } from "../lib/poll.js";
import { ApiError, api } from "../net/api.js";
import { ownToken } from "./identity.js";

const RETRY_MS = 5000;

/**
 * Keeps reading a route as this tab's player: at intervals, when the network is back, and whenever
 * the socket is welcomed. While that is down the server is not asked again.
 * @template Answer
 * @param {Pick<import("../router.js").ViewContext, "connection" | "signal">} context
 * @param {object} route
 * @param {() => string} route.path
 * @param {(answer: Answer) => number} route.everyMs
 * @param {(answer: Answer) => void} route.show Is not called for an answer like the last.
 * @param {(error: ApiError) => void} [route.fail] With this it is also read before the first welcome.
 * @returns {() => void} Reads it now.
 */
export function followRoute({ connection, signal }, { path, everyMs, show, fail }) {
  let shown = "";
  let isFirst = !!fail;

  async function read() {
    if (connection.status !== "online" && !isFirst) return RETRY_MS;
    isFirst = false;
    const [asked, token] = [path(), ownToken()];
    const answer = await api(asked, { token, signal }).catch((error) => error);
    if (signal.aborted || asked !== path() || token !== ownToken()) return 0;
    if (answer instanceof ApiError) {
      if (!shown) fail?.(answer);
      return RETRY_MS;
    }
    // The server's clock is no news.
    const text = JSON.stringify([asked, token, { ...answer, now: 0 }]);
    if (text !== shown) show(answer);
    shown = text;
    return everyMs(answer);
  }

  const refresh = poll(read, signal);
  connection.on("player", () => setTimeout(refresh), signal);
  window.addEventListener("online", refresh, { signal });
  return () => {
    isFirst = !!fail;
    refresh();
  };
}
