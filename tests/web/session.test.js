import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { START } from "../../web/public/js/session/state.js";
import { transition } from "../../web/public/js/session/transition.js";

const QUEUE = { type: "queue", size: "3x3" };
const CREATE = { type: "create", size: "3x3" };
const join = (room) => ({ type: "join", room });
const watch = (room) => ({ type: "watch", room });
const asks = (destination, takeover = false) => ({ ...destination, takeover });
const LEAVE = { type: "leave" };
const RESIGN = { type: "resign", round: 1 };

function freeze(value) {
  if (value && typeof value === "object") Object.values(Object.freeze(value)).forEach(freeze);
  return value;
}

/** Feeds events to `transition`, which is given nothing that it could change. */
class Tab {
  constructor(state = START) {
    this.state = state;
  }

  get place() {
    return this.state.place;
  }

  /** Gives what is sent, and the names of the other effects. */
  do(type, fields) {
    const { state, effects } = transition(freeze(this.state), freeze({ type, ...fields }));
    this.state = state;
    return effects.map((effect) => effect.message ?? effect.type);
  }

  go(destination) {
    return this.do("go", { destination });
  }

  show(path) {
    return this.do("show", { path });
  }

  /** `room` is where the player has a seat. */
  online(room, fields) {
    const offer = room && { room, racing: false, connected: false, worth: "much", ...fields };
    return this.do("online", { offer: offer ?? null });
  }

  reconnect(room, fields) {
    this.do("offline");
    return this.online(room, fields);
  }

  /** `seat` is null for a spectator, or what is special about the seat. */
  room(code, seat = {}, room = {}, type = "room") {
    const usual = { room: code, kind: "hosted", size: "3x3", round: 1, stage: "between" };
    return this.do(type, {
      room: { code, round: 0, seats: [{}, {}], hasOpenSeat: false, ...room },
      seat: seat && { ...usual, deal: null, worth: "much", ...seat },
    });
  }

  error(code, about, fields) {
    return this.do("error", { refusal: { type: "error", code, message: code, ...fields }, about });
  }
}

function online(...offer) {
  const tab = new Tab();
  tab.online(...offer);
  return tab;
}

function queued() {
  const tab = online();
  tab.go(QUEUE);
  tab.do("queued", { size: "3x3" });
  return tab;
}

function seated(seat) {
  const tab = online();
  tab.go(join("A"));
  tab.room("A", seat);
  return tab;
}

function away(seat) {
  const tab = seated(seat);
  tab.show("learn");
  return tab;
}

function watching() {
  const tab = online();
  tab.go(watch("A"));
  tab.room("A", null);
  return tab;
}

/** A tab that asked for a seat and was refused for this reason. */
function turnedDown(key) {
  const tab = online();
  tab.go(join("A"));
  assert.deepEqual(tab.error("room_full", "place", { key }), [asks(watch("A"))]);
  tab.room("A", null);
  return tab;
}

describe("asking for a place", () => {
  test("it waits for a socket, and takes nothing over", () => {
    const tab = new Tab();
    assert.deepEqual(tab.go(QUEUE), []);
    assert.deepEqual(tab.online(), [asks(QUEUE)]);
  });

  test("a second press asks nothing", () => {
    const tab = online();
    assert.deepEqual(tab.go(CREATE), [asks(CREATE)]);
    assert.deepEqual(tab.go(CREATE), []);
  });

  test("a refusal stands until the player tries again", () => {
    const tab = online();
    tab.go(join("A"));
    tab.error("no_such_room", "place");
    assert.deepEqual(tab.reconnect(), []);
    assert.equal(tab.place.refusal.code, "no_such_room");
    assert.deepEqual(tab.do("refresh"), [asks(join("A"))]);
  });

  test("an error about something else changes nothing", () => {
    const tab = seated();
    const before = tab.state;
    tab.error("not_host");
    tab.error("busy");
    assert.deepEqual(tab.state, before);
  });

  test("the room that is being left is not taken for the answer", () => {
    for (const destination of [CREATE, QUEUE, join("B")]) {
      const tab = seated();
      tab.go(destination);
      assert.deepEqual(tab.room("A"), []);
      assert.equal(tab.place.tag, "asking");
    }
  });

  test("nothing is heard between a leave and its answer", () => {
    const tab = seated();
    tab.do("leave");
    tab.go(join("B"));
    tab.room("B");
    assert.equal(tab.place.tag, "asking");
    tab.do("left");
    assert.deepEqual(tab.room("B"), ["snapshot"]);
  });
});

describe("the queue", () => {
  test("it leads to a seat, and back if the rival goes", () => {
    const tab = queued();
    tab.room("A", { kind: "quick", stage: "countdown" });
    assert.equal(tab.place.tag, "seated");
    tab.do("queued", { size: "3x3" });
    assert.deepEqual(tab.place, { tag: "queued", size: "3x3", from: "A" });
    assert.deepEqual(tab.show("r/A"), []);
  });

  test("a new socket keeps the place, or joins the match that was made meanwhile", () => {
    assert.deepEqual(queued().reconnect(), [asks(QUEUE, true)]);
    assert.deepEqual(queued().reconnect("A"), [asks(join("A"), true)]);
  });

  test("a late `queued` does not undo another request", () => {
    const tab = queued();
    tab.go(CREATE);
    tab.do("queued", { size: "3x3" });
    assert.deepEqual(tab.place.destination, CREATE);
  });

  test("it ends with the home page", () => {
    assert.deepEqual(queued().show(""), []);
    assert.deepEqual(queued().show("learn"), [LEAVE]);
  });

  test("a match that a lost socket called off leads back into it", () => {
    for (const code of ["no_such_room", "room_full"]) {
      const tab = seated({ kind: "quick", stage: "countdown" });
      tab.reconnect();
      assert.deepEqual(tab.error(code, "place"), [asks(QUEUE)]);
    }
  });

  test("a match that was raced does not", () => {
    const tab = seated({ kind: "quick", stage: "racing" });
    tab.reconnect();
    assert.deepEqual(tab.error("no_such_room", "place"), []);
  });
});

describe("bots and ghosts", () => {
  const READY = { type: "ready", ready: true, round: 0 };
  function awaitingBot() {
    const tab = online();
    assert.deepEqual(tab.go({ ...CREATE, bot: 2 }), [asks(CREATE)]);
    const sent = tab.room("A", {}, { seats: [{}] });
    assert.deepEqual(sent, [{ type: "add_bot", level: 2 }, READY, "snapshot"]);
    return tab;
  }

  test("a bot is seated once, and the race starts with no press", () => {
    const tab = awaitingBot();
    assert.deepEqual(tab.room("A", {}, { seats: [{}] }), ["snapshot"]);
    assert.equal(tab.place.awaitsBot, true);
    tab.room("A");
    assert.equal(tab.place.awaitsBot, false);
  });

  test("a room that gets no bot is left", () => {
    const tab = awaitingBot();
    assert.deepEqual(tab.error("busy", "bot"), [LEAVE]);
    assert.equal(tab.place.refusal.code, "busy");
  });

  test("a ghost's name is not sent", () => {
    const [tab, ghost] = [online(), { type: "race_ghost", race: "R", seat: 1 }];
    assert.deepEqual(tab.go({ ...ghost, name: "Ada" }), [asks(ghost)]);
    assert.deepEqual(tab.room("A"), [READY, "snapshot"]);
  });
});

describe("the audience", () => {
  const OPEN = { hasOpenSeat: true };

  test("whoever got no seat takes the first that is free, with one request", () => {
    const tab = turnedDown("seats_taken");
    assert.deepEqual(tab.room("A", null, OPEN, "news"), [asks(join("A"))]);
    assert.deepEqual(tab.room("A", null, OPEN), ["snapshot"]);
    tab.room("A");
    assert.equal(tab.place.tag, "seated");
  });

  test("whoever is removed, uninvited or came to watch does not", () => {
    const dismissed = seated();
    assert.deepEqual(dismissed.do("dismissed", { reason: "removed" }), [asks(watch("A"))]);
    for (const tab of [turnedDown("removed"), turnedDown("not_invited"), watching(), dismissed]) {
      assert.deepEqual(tab.room("A", null, OPEN), ["snapshot"]);
    }
    assert.equal(dismissed.place.noSeat, "removed");
  });

  test("a refused seat is explained, and can be asked for again", () => {
    const tab = watching();
    tab.do("takeSeat");
    tab.error("elsewhere", "seat");
    assert.equal(tab.place.seatRefusal, "elsewhere");
    assert.deepEqual(tab.do("takeSeat"), [asks(join("A"))]);
  });

  test("a seat whose answer was lost is found by the next socket", () => {
    const tab = watching();
    tab.do("takeSeat");
    assert.deepEqual(tab.reconnect("A"), [asks(join("A"), true)]);
  });

  test("a spectator leaves with the page", () => {
    assert.deepEqual(watching().show("r/a/watch"), []);
    assert.deepEqual(watching().show(""), [LEAVE]);
  });
});

describe("looking around", () => {
  test("a seat is kept, also by a new socket", () => {
    const tab = seated({ stage: "racing" });
    assert.deepEqual(tab.show("learn"), []);
    assert.deepEqual(tab.reconnect("A"), [asks(join("A"), true)]);
    tab.room("A");
    assert.equal(tab.place.away, true);
    assert.deepEqual([...tab.show("r/A"), ...tab.go(join("A"))], []);
    assert.equal(tab.place.away, false);
  });

  test("another place is asked about first", () => {
    const tab = away();
    assert.deepEqual(tab.go(QUEUE), []);
    tab.do("reconsider");
    assert.deepEqual(tab.do("confirm"), []);
    tab.go(QUEUE);
    assert.deepEqual(tab.do("confirm"), [LEAVE, asks(QUEUE)]);
  });

  test("there is no question from within the room, or for a seat of little worth", () => {
    assert.deepEqual(seated().go(QUEUE), [asks(QUEUE)]);
    assert.deepEqual(away({ worth: "little" }).go(QUEUE), [LEAVE, asks(QUEUE)]);
  });

  test("the question ends when the seat loses its worth, or the page changes", () => {
    const [deserted, moved] = [away(), away()];
    for (const tab of [deserted, moved]) tab.go(QUEUE);
    assert.deepEqual(deserted.room("A", { worth: "nothing" }), ["snapshot", LEAVE, asks(QUEUE)]);
    moved.show("practice");
    assert.equal(moved.state.wish, null);
  });

  test("a seat that ends is reported, and no other is taken", () => {
    const ends = {
      closed: (tab) => tab.do("dismissed", { reason: "closed" }),
      removed: (tab) => tab.do("dismissed", { reason: "removed" }),
      expired: (tab) => assert.deepEqual(tab.reconnect(), []),
    };
    for (const [reason, end] of Object.entries(ends)) {
      const tab = away();
      end(tab);
      assert.equal(tab.place.loss.reason, reason);
      tab.do("dismissNews");
      assert.deepEqual(tab.place, { tag: "nowhere" });
    }
  });

  test("a seat that another tab takes is left to it", () => {
    const tab = away({ stage: "racing" });
    assert.deepEqual(tab.error("replaced", "unasked"), []);
    assert.equal(tab.place.tag, "nowhere");
    assert.deepEqual(tab.state.offer, { room: "A", racing: true, connected: true, worth: "much" });
  });
});

describe("orders given offline", () => {
  const VACATE = [asks(join("A"), true), LEAVE];

  test("a leave is repeated by each socket until it is answered", () => {
    const tab = seated();
    assert.deepEqual(tab.do("leave"), [LEAVE]);
    assert.deepEqual(tab.reconnect("A"), VACATE);
    assert.deepEqual(tab.room("A"), []);
    tab.do("left");
    assert.deepEqual([tab.state.order, tab.state.offer], [null, null]);
  });

  test("it lapses if the player has sat there again, or is in a race that began since", () => {
    for (const since of [{ retaken: true }, { racing: true }]) {
      const tab = seated();
      tab.do("offline");
      tab.do("leave");
      assert.deepEqual([tab.online("A", since), tab.state.order], [[], null]);
    }
  });

  test("it comes before the next place, and lapses with the seat", () => {
    for (const [room, first] of [
      ["A", VACATE],
      [undefined, []],
    ]) {
      const tab = seated();
      tab.do("offline");
      tab.do("leave");
      tab.go(QUEUE);
      assert.deepEqual(tab.online(room), [...first, asks(QUEUE)]);
    }
  });

  test("going back in takes it back", () => {
    const tab = seated();
    tab.do("offline");
    tab.do("leave");
    tab.go(join("A"));
    assert.deepEqual(tab.online("A"), [asks(join("A"), true)]);
  });

  test("a busy server is asked again", () => {
    const tab = seated();
    tab.do("leave");
    tab.reconnect("A");
    tab.error("busy", "order");
    tab.do("left");
    assert.deepEqual(tab.do("retry"), VACATE);
  });

  test("a resignation follows each snapshot until the race is over for the player", () => {
    const tab = seated({ stage: "racing" });
    tab.do("offline");
    assert.deepEqual(tab.do("resign"), []);
    tab.online("A");
    assert.deepEqual(tab.room("A", { stage: "racing" }), [RESIGN, "snapshot"]);
    tab.room("A", { stage: "finished" });
    assert.equal(tab.state.order, null);
  });

  test("it never reaches a later race", () => {
    const tab = seated({ stage: "racing" });
    assert.deepEqual(tab.do("resign"), [RESIGN]);
    tab.reconnect("A");
    assert.deepEqual(tab.room("A", { stage: "racing", round: 2 }), ["snapshot"]);
    assert.deepEqual(seated().do("resign"), []);
  });
});

describe("a seat that this tab does not hold", () => {
  test("it is offered, and taken or given up only by choice", () => {
    assert.deepEqual(online("A").do("leave"), []);
    assert.deepEqual(online("A").do("acceptOffer"), [asks(join("A"), true)]);
    assert.deepEqual(online("A").do("declineOffer"), [asks(join("A"), true), LEAVE]);
  });

  test("another place is asked about first, also one asked for before the welcome", () => {
    assert.deepEqual(online("A").go(QUEUE), []);
    const tab = new Tab();
    tab.go(join("B"));
    assert.deepEqual(tab.online("A"), []);
    assert.deepEqual(tab.do("confirm"), [asks(join("B"))]);
  });

  test("watching needs no question, and neither does a seat that is worth nothing", () => {
    assert.deepEqual(online("A").go(watch("B")), [asks(watch("B"))]);
    assert.deepEqual(online("A", { worth: "nothing" }).go(QUEUE), [asks(QUEUE)]);
  });

  function refused(code) {
    const tab = online();
    tab.go(QUEUE);
    tab.error(code, "place");
    return tab;
  }

  test("Continue here takes it over, and a second player does not", () => {
    assert.deepEqual(refused("elsewhere").do("continueHere"), [asks(QUEUE, true)]);
    const tab = refused("elsewhere");
    assert.deepEqual(tab.do("playAsSecond"), ["newSocket"]);
    assert.deepEqual(tab.reconnect(), [asks(QUEUE)]);
  });

  test("returning to a race goes on to the destination if that race is over", () => {
    for (const [room, request] of [
      ["A", asks(join("A"), true)],
      [undefined, asks(QUEUE)],
    ]) {
      const tab = refused("in_race");
      assert.deepEqual(tab.do("returnToRace"), ["newSocket"]);
      assert.deepEqual(tab.reconnect(room), [request]);
    }
  });
});

describe("a busy server", () => {
  test("a room is asked for again, every fourth time on a new socket", () => {
    const tab = seated();
    tab.error("busy", "unasked");
    const again = asks(join("A"), true);
    const tries = [1, 2, 3, 4].flatMap(() => tab.do("retry"));
    assert.deepEqual(tries, [again, again, again, "newSocket"]);
    tab.room("A");
    assert.equal(tab.state.holdUp, null);
  });

  test("the queue stays on its socket", () => {
    const tab = queued();
    tab.error("busy", "unasked");
    for (const _ of [1, 2, 3, 4]) assert.deepEqual(tab.do("retry"), [asks(QUEUE, true)]);
  });

  test("a place that the tab never held is refused", () => {
    const tab = online();
    tab.go(CREATE);
    tab.error("busy", "place");
    assert.equal(tab.place.tag, "refused");
  });
});

describe("a tournament's call", () => {
  const called = { kind: "match", tournament: "CUP", worth: "nothing" };

  test("seats the tab unasked, which is away unless it shows the tournament", () => {
    for (const [path, away] of [
      ["t/cup", false],
      ["practice", true],
    ]) {
      const tab = online();
      tab.show(path);
      assert.deepEqual(
        tab.room("A", called).filter((effect) => effect.type),
        [],
      );
      assert.deepEqual([tab.place.tag, tab.place.away], ["seated", away], path);
    }
  });

  test("takes the place of a queue, which is not asked for again", () => {
    const tab = online();
    tab.go(QUEUE);
    tab.do("queued", { size: "3x3" });
    tab.room("A", called);
    assert.deepEqual(
      tab.reconnect("A").filter((effect) => effect.type),
      [asks(join("A"), true)],
    );
  });

  test("ends with no complaint when its room closes", () => {
    const tab = online();
    tab.show("t/CUP");
    tab.room("A", called);
    tab.do("dismissed", { reason: "closed" });
    assert.equal(tab.place.tag, "nowhere");
  });
});
