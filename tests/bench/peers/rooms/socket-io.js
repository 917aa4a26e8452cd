// A room that checks and relays moves, on Socket.IO with the WebSocket transport alone.
import { createServer } from "node:http";
import { Server } from "socket.io";
import { START, slide } from "./board.js";

const http = createServer((_, response) => response.end());
const io = new Server(http, { transports: ["websocket"], serveClient: false });
io.on("connection", (socket) => {
  const room = `r${socket.handshake.query.room}`;
  const board = START.slice();
  socket.join(room);
  socket.emit("welcome", { board: START });
  socket.on("move", (move) => {
    if (!slide(board, move?.tile)) return socket.emit("illegal");
    socket.to(room).emit("moved", { seq: move.seq, tile: move.tile });
  });
});
http.listen(Number(process.env.PORT), "127.0.0.1");
