import { expect } from "@playwright/test";

/** Runs in the page: a line for each thing that does not fit. */
function findMisfits(ignore) {
  const SLACK_PX = 1.5;
  const PLAYABLE_PX = 150;
  const CONTROLS = "a[href], button, input, select, textarea";
  const root = document.documentElement;
  const scope = [...document.querySelectorAll("dialog:modal")].pop() ?? document.body;
  const misfits = new Set();

  const name = (element) => {
    const text = (element.ariaLabel ?? element.textContent).trim().slice(0, 30);
    return `${[element.localName, ...element.classList].join(".")} "${text}"`;
  };
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !element.closest(`.visually-hidden, .board *, svg, option, ${ignore}`);
  const sticksOut = (box, frame, [from, to]) =>
    box[from] < frame[from] - SLACK_PX || box[to] > frame[to] + SLACK_PX;
  const [ACROSS, DOWN] = [
    ["left", "right"],
    ["top", "bottom"],
  ];

  /** The boxes of an element's own lines, without the empty space above and below the letters. */
  function lines(element) {
    const texts = [...element.childNodes].filter((node) => node.nodeType === 3 && node.data.trim());
    return texts.flatMap((text) => {
      const range = new Range();
      range.selectNode(text);
      return [...range.getClientRects()].map(({ left, right, top, bottom, height }) => ({
        left,
        right,
        top: top + height / 5,
        bottom: bottom - height / 5,
      }));
    });
  }

  /** What shows of a box. It is a misfit if no scrolling brings the rest into view. */
  function shownPart(element, whole) {
    const box = { left: whole.left, right: whole.right, top: whole.top, bottom: whole.bottom };
    let scrolls = false;
    for (let outer = element; outer !== scope.parentElement; outer = outer.parentElement) {
      const style = getComputedStyle(outer);
      const frame = outer.getBoundingClientRect();
      const holdsText = outer.matches("button, .button");
      for (const axis of [ACROSS, DOWN]) {
        const overflow = axis === ACROSS ? style.overflowX : style.overflowY;
        if (overflow === "visible" && !holdsText) continue;
        scrolls ||= axis === DOWN && ["auto", "scroll"].includes(overflow);
        if (!scrolls && sticksOut(box, frame, axis)) misfits.add(`${name(element)} is cut`);
        const [from, to] = axis;
        box[from] = Math.max(box[from], frame[from]);
        box[to] = Math.min(box[to], frame[to]);
      }
    }
    const isAbove = !scrolls && box.top + scrollY < -SLACK_PX;
    if (isAbove || sticksOut(box, { left: 0, right: root.clientWidth }, ACROSS)) {
      misfits.add(`${name(element)} is off the screen`);
    }
    return { element, ...box };
  }

  function overlap(a, b) {
    const shared = ([from, to]) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
    const nested = a.element.contains(b.element) || b.element.contains(a.element);
    const label = a.element.closest("label");
    const paired = label && label === b.element.closest("label");
    return shared(ACROSS) > SLACK_PX && shared(DOWN) > SLACK_PX && !nested && !paired;
  }

  if (root.scrollWidth > root.clientWidth) misfits.add("the page scrolls sideways");
  const parts = [];
  for (const element of [scope, ...scope.querySelectorAll("*")].filter(isShown)) {
    const scrollsAcross = ["auto", "scroll"].includes(getComputedStyle(element).overflowX);
    if (scrollsAcross && element.scrollWidth > element.clientWidth + SLACK_PX) {
      misfits.add(`${name(element)} scrolls sideways`);
    }
    const isSolid = element.matches(`${CONTROLS}, .board, img`);
    const boxes = element.localName === "textarea" ? [] : lines(element);
    if (isSolid && getComputedStyle(element).display !== "inline") {
      boxes.push(element.getBoundingClientRect());
    }
    parts.push(...boxes.map((box) => shownPart(element, box)));
    const side = Math.max(element.offsetWidth, element.offsetHeight);
    if (element.matches("main .board.playable") && side < PLAYABLE_PX) {
      misfits.add(`${name(element)} is too small to play`);
    }
  }
  parts.forEach((part, index) => {
    for (const other of parts.slice(0, index).filter((other) => overlap(part, other))) {
      misfits.add(`${name(part.element)} overlaps ${name(other.element)}`);
    }
  });
  return [...misfits];
}

/**
 * Fails if the page, or its open dialog, scrolls sideways, cuts text short, overlaps text, controls
 * or boards, or has a board too small to play. `ignore` selects what may, such as a card that is
 * meant to lie over a board.
 */
export function expectToFit(page, { ignore = ":not(*)", message } = {}) {
  return expect.poll(() => page.evaluate(findMisfits, ignore), { message }).toEqual([]);
}

/** Width, height, and the size of text in per cent. */
export const TIGHT_SCREENS = [
  [320, 568, 100],
  [667, 320, 100],
  [360, 640, 150],
  [360, 640, 200],
  [667, 320, 150],
  [1280, 720, 200],
];

/** Puts a page on one of `TIGHT_SCREENS`, or the like. */
export async function useScreen(page, [width, height, text]) {
  await page.setViewportSize({ width, height });
  await page.evaluate((text) => {
    document.documentElement.style.fontSize = `${text}%`;
  }, text);
}

/** `expectToFit` on each of `TIGHT_SCREENS`. */
export async function expectToFitEverywhere(page, options) {
  for (const screen of TIGHT_SCREENS) {
    await useScreen(page, screen);
    await expectToFit(page, { ...options, message: `${page.url()} on ${screen}` });
  }
}

/** Where a room ends a name that is too long with an ellipsis. */
export const LONG_NAMES = ".room :is(bdi, a:has(bdi), .chart-legend span)";
