/** Whether the system asks for less motion. Stylesheets ask for themselves, in `css/tokens.css`. */
export function prefersReducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
