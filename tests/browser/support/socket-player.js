import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { expect } from "@playwright/test";
// Node 20 has no WebSocket of its own.
import { WebSocket } from "ws";
import { RoomState } from "../../../web/public/js/race/room-state.js";
import { formatBoard } from "../../../web/public/js/rules/board.js";
import { solve } from "./solve.js";

const POLL = { intervals: [10, 25, 50] };

/** A player on a plain WebSocket, who fills a seat at a small part of a page's cost. */
export class SocketPlayer {
  /** The room as this player has been told it. */
  room = null;
  /** Every message so far. */
  received = [];
  #socket;
  #ownMoves = [];

  /** The socket closes with the server, so a test need not close it. */
  static async connect(server, name, token) {
    const player = new SocketPlayer(new WebSocket(new URL("ws", server.url)));
    await once(player.#socket, "open");
    const welcome = await player.ask({ type: "hello", protocol: 1, name, token }, "welcome");
    return Object.assign(player, { token: welcome.token, ...welcome.player });
  }

  constructor(socket) {
    this.#socket = socket;
    socket.on("error", () => {});
    socket.on("message", (text) => {
      const message = JSON.parse(text);
      this.received.push(message);
      if (message.type === "room") this.#enter(message);
      else this.room?.apply(message, performance.now());
    });
  }

  /** A `room` that crossed this player's latest moves does not take them back. */
  #enter(view) {
    if (view.code !== this.room?.code) this.#ownMoves = [];
    const room = new RoomState(view, performance.now(), this.room);
    for (const moved of this.#ownMoves.filter(({ round }) => round === room.round)) {
      const isNext = room.mine?.board && !room.mine.outcome && moved.seq === room.mine.move_count;
      if (isNext) room.apply(moved, performance.now());
    }
    this.room = room;
  }

  send(message) {
    this.#socket.send(JSON.stringify(message));
  }

  /** Sends a message and gives its answer, or throws the server's refusal. */
  async ask(message, answerType) {
    const from = this.received.length;
    const answer = () =>
      this.received.slice(from).find(({ type }) => type === answerType || type === "error");
    this.send(message);
    await expect.poll(answer, POLL).toBeDefined();
    if (answer().type === "error") throw new Error(answer().message);
    return answer();
  }

  /** Gives the new room's code. */
  async create(settings = {}) {
    return (await this.ask({ type: "create", size: "3x3", ...settings }, "room")).code;
  }

  join(room) {
    return this.ask({ type: "join", room }, "room");
  }

  watch(room) {
    return this.ask({ type: "watch", room }, "room");
  }

  queue(size = "3x3") {
    return this.ask({ type: "queue", size }, "queued");
  }

  ready() {
    this.send({ type: "ready" });
  }

  resign() {
    this.send({ type: "resign" });
  }

  leave() {
    return this.ask({ type: "leave" }, "left");
  }

  /** From now on messages are dropped unread. */
  stopListening() {
    this.#socket.removeAllListeners("message");
  }

  close() {
    this.#socket.close();
  }

  expectPhase(phase) {
    return expect.poll(() => this.room?.phase(performance.now()), POLL).toBe(phase);
  }

  board() {
    return formatBoard(this.room.mine.board);
  }

  /** Waits until the other seats' boards are these. */
  expectToSee(...boards) {
    const others = () => this.room.seats.filter((seat) => seat !== this.room.mine);
    return expect.poll(() => others().map(({ board }) => formatBoard(board)), POLL).toEqual(boards);
  }

  /** Waits for go, then moves once every `everyMs`, or all at once. */
  async play(moves, { everyMs = 0 } = {}) {
    await this.expectPhase("racing");
    // Counted here, since a `room` on its way may not have the latest moves.
    let seq = this.room.mine.move_count;
    for (const part of everyMs ? moves : [moves]) {
      const { round, you, goAt } = this.room;
      const at = Array(part.length).fill(Math.floor(performance.now() - goAt));
      const move = { round, seq, moves: part, at };
      seq += part.length;
      this.send({ type: "move", ...move });
      this.#ownMoves.push({ type: "moved", seat: you, ...move });
      this.room.apply(this.#ownMoves.at(-1), performance.now());
      if (everyMs) await pause(everyMs);
    }
  }

  /** Waits for the race's result, and gives the id that it is stored under. */
  async storedRace() {
    await this.expectPhase("over");
    await expect.poll(() => this.room.result.saved, POLL).toBe(true);
    return this.room.result.race;
  }

  /** For a 3x3, or a larger board that is a few moves from its goal. */
  async solve(rhythm) {
    await this.expectPhase("racing");
    await this.play(solve(this.board()), rhythm);
  }
}

/** Seats so many new players in a room, named "Racer 1" and so on. */
export async function fillSeats(server, code, count) {
  const racers = [];
  while (racers.length < count) {
    const racer = await SocketPlayer.connect(server, `Racer ${racers.length + 1}`);
    await racer.join(code);
    racers.push(racer);
  }
  return racers;
}

/** A full room, none of it ready. The first racer is the host. */
export async function socketRoom(server, { count = 2, host = "Ada", ...settings } = {}) {
  const first = await SocketPlayer.connect(server, host);
  const code = await first.create({ capacity: Math.max(2, count), ...settings });
  return { code, racers: [first, ...(await fillSeats(server, code, count - 1))] };
}

/** A race between sockets, just after go. */
export async function socketRace(server, settings) {
  const room = await socketRoom(server, settings);
  await startSockets(room.racers);
  return room;
}

/** Readies the racers, and waits for go. */
export async function startSockets(racers) {
  for (const racer of racers) racer.ready();
  for (const racer of racers) await racer.expectPhase("racing");
}
