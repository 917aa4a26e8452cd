// A room that checks and relays moves, on Colyseus with plain messages and no schema state.
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { START, slide } from "./board.js";

class Race extends Room {
  onCreate() {
    this.onMessage("move", (client, move) => {
      if (!slide(client.userData, move?.tile)) return client.send("illegal");
      this.broadcast("moved", { seq: move.seq, tile: move.tile }, { except: client });
    });
  }

  onJoin(client) {
    client.userData = START.slice();
    client.send("welcome", { board: START });
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("race", Race);
await server.listen(Number(process.env.PORT), "127.0.0.1");
