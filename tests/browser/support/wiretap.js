/**
 * Stands between a page and its socket, to record what passes, change it, and cut the line.
 * `roomSettings` are added to its `create`, for rooms that the page has no controls to make.
 */
export function wiretap(roomSettings = {}) {
  let ends = [];
  let down = false;
  const tap = {
    sent: [],
    received: [],
    /** Messages, either way, for which this is true never arrive. */
    loses: (_message) => false,
    /** May change a message on its way, in either direction. */
    meddle: (_message) => {},
    /** Speaks to the page in the server's place. */
    tell: (message) => ends[0].send(JSON.stringify(message)),
    /** Speaks to the server in the page's place. */
    ask: (message) => ends[1].send(JSON.stringify(message)),
    prepare: (page) =>
      page.routeWebSocket(/\/ws$/, (client) => {
        if (down) return client.close();
        const server = client.connectToServer();
        ends = [client, server];
        relay(client, server, tap.sent);
        relay(server, client, tap.received);
      }),
    async cut() {
      down = true;
      for (const end of ends) await end.close();
    },
    mend() {
      down = false;
    },
  };

  function relay(from, to, log) {
    from.onMessage((text) => {
      const message = JSON.parse(text);
      log.push(message);
      if (message.type === "create") Object.assign(message, roomSettings);
      tap.meddle(message);
      if (!tap.loses(message)) to.send(JSON.stringify(message));
    });
  }
  return tap;
}
