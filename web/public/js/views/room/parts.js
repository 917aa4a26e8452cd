/**
 * The elements of a screen's parts, in order.
 * @param {{ element: HTMLElement }[]} parts
 */
export function elementsOf(parts) {
  return parts.map((part) => part.element);
}
