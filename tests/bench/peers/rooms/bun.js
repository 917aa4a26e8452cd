// A room that checks and relays moves, on Bun's own WebSocket server and its publish and subscribe.
import { START, slide } from "./board.js";

globalThis.Bun.serve({
  hostname: "127.0.0.1",
  port: Number(process.env.PORT),
  fetch(request, server) {
    const room = new URL(request.url, "http://localhost").searchParams.get("room");
    if (!server.upgrade(request, { data: { room, board: START.slice() } })) return new Response();
  },
  websocket: {
    open(socket) {
      socket.subscribe(socket.data.room);
      socket.send(JSON.stringify({ type: "welcome", board: START }));
    },
    message(socket, text) {
      const { seq, tile } = JSON.parse(text);
      if (!slide(socket.data.board, tile)) socket.send('{"type":"illegal"}');
      else socket.publish(socket.data.room, JSON.stringify({ type: "moved", seq, tile }));
    },
  },
});
