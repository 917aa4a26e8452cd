/** Each seat has a colour and a shape, the same on every screen. They need `css/seats.css`. */
import { h, svg } from "./dom.js";

const COLOURS = 8;

/** One for each of 16 racers and a host, on a grid of 16 by 16. No two need colour to differ. */
const SHAPES = [
  "M8 3.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 1 0 0-9",
  "M8 3 13.2 12.2H2.8Z",
  "M4 4h8v8H4Z",
  "M8 2.3 9.6 6l4 .4-3 2.7.9 3.9L8 11l-3.5 2 .9-3.9-3-2.7 4-.4Z",
  "M8 2.5 13 8l-5 5.5L3 8Z",
  "M6.4 3h3.2v3.4H13v3.2H9.6V13H6.4V9.6H3V6.4h3.4Z",
  "M8 13 3.6 8.4A2.8 2.8 0 0 1 8 5a2.8 2.8 0 0 1 4.4 3.4Z",
  "M9.8 2.3 4 9h3.2l-1 4.7L12 7H8.8Z",
  "M8 3a5 5 0 1 0 5 6.2A4 4 0 0 1 8 3",
  "M2.8 4h10.4L8 13.2Z",
  "M8 3a5 5 0 1 0 0 10A5 5 0 1 0 8 3m0 2.4a2.6 2.6 0 1 1 0 5.2a2.6 2.6 0 1 1 0-5.2",
  "M5 3 8 6l3-3 2 2-3 3 3 3-2 2-3-3-3 3-2-2 3-3-3-3Z",
  "M3.5 4h9v3h-9Zm0 5h9v3h-9Z",
  "M8 2.5 11.3 7.5a3.8 3.8 0 1 1-6.6 0Z",
  "M3.5 3.5H8L12.5 8 8 12.5H3.5L8 8Z",
  "M3.5 3h9L9 8l3.5 5h-9L7 8Z",
  "M3 3h5v10h5V8H3Z",
];

/**
 * Gives an element, and all within it, a seat's colour.
 * @param {HTMLElement | SVGElement} element
 * @param {number | undefined} seat
 */
export function colourBySeat(element, seat) {
  const colour = seat === undefined ? "" : `${seat % COLOURS}`;
  if (element.dataset.colour !== colour) element.dataset.colour = colour;
}

/** A small tile with a seat's shape on it. */
export class RacerMark {
  #shape = svg("path", {});
  element = h("span", { class: "racer-mark", "aria-hidden": "true" });

  /** @param {number} [seat] */
  constructor(seat) {
    const drawing = svg("svg", { viewBox: "0 0 16 16" });
    drawing.append(this.#shape);
    this.element.append(drawing);
    this.show(seat);
  }

  /** @param {number | undefined} seat None hides the mark. */
  show(seat) {
    this.element.toggleAttribute("hidden", seat === undefined);
    colourBySeat(this.element, seat);
    const shape = SHAPES[(seat ?? 0) % SHAPES.length];
    if (this.#shape.getAttribute("d") !== shape) this.#shape.setAttribute("d", shape);
  }
}
