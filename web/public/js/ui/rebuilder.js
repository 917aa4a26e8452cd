/**
 * Builds an element's children again only when what they show has changed. A control that had the
 * focus gets it back, if it has a `data-key`.
 * @param {HTMLElement} element
 * @returns {(content: unknown, build: () => (Node | string)[]) => void}
 */
export function rebuilder(element) {
  let drawn = "";
  return (content, build) => {
    const text = JSON.stringify(content);
    if (text === drawn) return;
    drawn = text;
    const focused = element.querySelector(":focus")?.getAttribute("data-key");
    element.replaceChildren(...build());
    const again = focused && element.querySelector(`[data-key="${focused}"]`);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  };
}
