import { MAX_MOVES_PER_MESSAGE } from "../net/protocol.js";

/** @import { Move } from "../net/protocol.js" */
/** @import { Attempt } from "../rules/attempt.js" */

/** Carries one attempt's moves to the server. Resending is always safe, so no move is acked. */
export class MoveSender {
  #round;
  #attempt;
  #send;
  #sent = 0;
  #scheduled = false;

  /**
   * @param {number} round
   * @param {Attempt} attempt
   * @param {(message: Move) => boolean} send Says whether the message went out.
   */
  constructor(round, attempt, send) {
    this.#round = round;
    this.#attempt = attempt;
    this.#send = send;
  }

  /** A frame's moves share one message, but the solving move stops the clock and cannot wait. */
  moved() {
    if (this.#attempt.solved) {
      this.#flush();
    } else if (!this.#scheduled) {
      this.#scheduled = true;
      requestAnimationFrame(() => {
        this.#scheduled = false;
        this.#flush();
      });
    }
  }

  /** @param {number} count How many moves the server is known to have. */
  resendFrom(count) {
    this.#sent = count;
    this.#flush();
  }

  #flush() {
    while (this.#sent < this.#attempt.moves.length) {
      const seq = this.#sent;
      const moves = this.#attempt.moves.slice(seq, seq + MAX_MOVES_PER_MESSAGE);
      const at = this.#attempt.at.slice(seq, seq + moves.length);
      if (!this.#send({ type: "move", round: this.#round, seq, moves, at })) return;
      this.#sent += moves.length;
    }
  }
}
