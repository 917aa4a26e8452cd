import { Emitter } from "../lib/emitter.js";

/**
 * What the page knows of a private server's access code. The socket and the API both report here
 * when they are turned away for it, and `access/gate.js` then asks the player.
 * @extends {Emitter<{ needed: void, granted: void }>}
 */
class Access extends Emitter {
  /** @type {string | undefined} Sent with each request, for a browser that keeps no cookie. */
  code;
  /** How often a code has been accepted. A refusal of a request from before the last is out of date. */
  grants = 0;

  /** @param {string} code */
  grant(code) {
    this.code = code;
    this.grants++;
    this.emit("granted");
  }

  /**
   * Says whether a refusal is for want of the code, and if so has the player asked for it.
   * @param {{ code?: unknown, key?: string } | null} refusal
   * @param {number} grants As it was when the request was sent.
   */
  hear(refusal, grants) {
    const isForCode = refusal?.code === "unauthorized" && !!refusal.key?.endsWith("access_code");
    if (isForCode && grants === this.grants) {
      // An old code would count as a guess at each request.
      this.code = undefined;
      this.emit("needed");
    }
    return isForCode;
  }
}

export const access = new Access();
