import { refusalText, t } from "../i18n/index.js";
import { appUrl } from "../lib/urls.js";
import { access } from "./access.js";

const TIMEOUT_MS = 10_000;
/** Enough for the largest photo on a poor mobile link, or a password in line behind a whole class. */
const LONG_TIMEOUT_MS = 90_000;

/** Its `message` is a sentence for the player. */
export class ApiError extends Error {
  /**
   * @param {string} code The server's, or else "offline", "timeout", "cancelled" or "unreadable".
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * Asks the HTTP API. Built on XMLHttpRequest, because `fetch` tells nothing of an upload's progress.
 * @param {string} path From the app's root, such as "api/rooms".
 * @param {object} [options]
 * @param {string} [options.method]
 * @param {Blob | object} [options.body] A blob goes as it is, and anything else as JSON.
 * @param {string} [options.token]
 * @param {boolean} [options.asFile] Gives the answer unread, as a blob.
 * @param {AbortSignal} [options.signal]
 * @param {(fraction: number) => void} [options.onProgress] Hears how much of the body has gone.
 * @returns {Promise<any>} The answer's JSON, or null for a 204. Rejects with an `ApiError`.
 */
export function api(path, { method = "GET", body, token, asFile, signal, onProgress } = {}) {
  return new Promise((resolve, reject) => {
    const fail = (/** @type {string} */ code, /** @type {string} */ message) => () => {
      reject(new ApiError(code, message));
    };
    const request = new XMLHttpRequest();
    const abort = () => request.abort();
    const cancelled = fail("cancelled", t("api.cancelled"));
    if (signal?.aborted) return cancelled();

    request.open(method, appUrl(path));
    request.responseType = asFile ? "blob" : "json";
    request.timeout = asFile || method !== "GET" ? LONG_TIMEOUT_MS : TIMEOUT_MS;
    if (token) request.setRequestHeader("Authorization", `Bearer ${token}`);
    const { code, grants } = access;
    if (code) request.setRequestHeader("X-Access-Code", encodeURIComponent(code));
    if (onProgress) request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onerror = fail("offline", t("api.offline"));
    request.ontimeout = fail("timeout", t("api.timeout"));
    request.onabort = cancelled;
    request.onloadend = () => signal?.removeEventListener("abort", abort);
    request.onload = async () => {
      const { status, response } = request;
      if (status === 204 || (status < 300 && response !== null)) return resolve(response);
      const answer = asFile ? await new Response(response).json().catch(() => null) : response;
      access.hear(answer, grants);
      reject(refusal(status, answer));
    };
    signal?.addEventListener("abort", abort);

    if (body === undefined || body instanceof Blob) return request.send(body);
    request.setRequestHeader("Content-Type", "application/json");
    request.send(JSON.stringify(body));
  });
}

/**
 * A proxy in front of the server answers with pages of its own, which are not JSON.
 * @param {number} status
 * @param {{ code?: unknown, message?: unknown, key?: string, params?: object } | null} answer
 */
function refusal(status, answer) {
  if (typeof answer?.code === "string" && typeof answer.message === "string") {
    const { code, message } = answer;
    return new ApiError(code, refusalText({ ...answer, code, message }));
  }
  if (status === 413) return new ApiError("too_large", t("api.tooLarge"));
  return new ApiError("unreadable", t("api.unreadable"));
}
