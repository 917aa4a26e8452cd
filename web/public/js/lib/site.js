/** What the operator has set for the whole site, as the server writes it in the document's head. */

/** @param {string} name */
const meta = (name) =>
  globalThis.document?.querySelector(`meta[name="${name}"]`)?.getAttribute("content") ?? null;

export const site = {
  /** Null where the site goes by "Tilerace". */
  name: meta("site-name"),
  contactUrl: meta("contact-url"),
  privacyUrl: meta("privacy-url"),
  /** Whether the server has an access code. */
  isPrivate: meta("access") !== null,
  /** Whether this document was asked for without that code. */
  needsCode: meta("access") === "needed",
};

/** Whether the page is in a frame, or is one that is made for a frame. `early.js` decides it. */
export const isEmbedded = !!globalThis.document?.documentElement.classList.contains("embedded");
