/** What the parts of a tournament's page share. Only types: the browser never loads this file. */

/**
 * @typedef {object} Page All that a part needs to draw.
 * @property {import("../../tournament/types.js").View} view
 * @property {import("../../net/protocol.js").TournamentNews} news
 *
 * @typedef {{ element: HTMLElement, draw: (page: Page) => void }} Part
 */

export {};
