/**
 * Builds an element. Strings become text nodes, so nothing a player wrote is ever read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
export function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} onClick
 * @param {"primary" | "plain" | "quiet"} look
 */
export function button(label, onClick, look = "plain") {
  const element = h("button", { type: "button", class: `button ${look}` }, label);
  element.addEventListener("click", onClick);
  return element;
}

/** @type {WeakMap<Element, { text: string, node: Node | null }>} What `setText` last put there. */
const written = new WeakMap();

/**
 * Writes only a change, so that drawing every frame costs no layout, repeats no announcement and
 * does not undo the work of the browser's translator.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  const last = written.get(element);
  // A translator edits the text node, or trades it for a <font>. Anything else is the page's doing.
  const { firstChild, lastChild } = element;
  if (last?.text === text && (lastChild === last.node || firstChild?.nodeName === "FONT")) return;
  // A new node would have the browser check every `:has()` rule above it again.
  const isPlain = firstChild === lastChild && firstChild instanceof Text && text !== "";
  if (isPlain && firstChild.data !== text) firstChild.data = text;
  else if (element.textContent !== text) element.textContent = text;
  written.set(element, { text, node: element.lastChild });
}

globalThis.addEventListener?.("keydown", leaveToComposition, true);

/**
 * While Chinese or Japanese is being composed, Enter accepts it and Escape drops it. Neither may
 * also send a form, close a dialog or reach a listener. Safari ends the composition before the
 * key's event, which then tells only by its `keyCode`.
 * @param {KeyboardEvent} event
 */
function leaveToComposition(event) {
  const isComposing = event.isComposing || event.keyCode === 229;
  if (!isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Set from a pointer's press until Tab. Meanwhile keys go to the page, not the focused control. */
let usesPointer = false;
globalThis.document?.addEventListener("pointerdown", notePointer, true);
globalThis.document?.addEventListener("keydown", notePointer, true);

/** @param {PointerEvent | KeyboardEvent} event */
function notePointer(event) {
  usesPointer = !("key" in event) || (usesPointer && event.key !== "Tab");
}

/**
 * Whether a key went to a control that the player has reached by keyboard.
 * @param {KeyboardEvent} event
 * @param {string} selector
 */
export function isKeyFor({ target }, selector) {
  return !usesPointer && target instanceof Element && target.matches(selector);
}

/**
 * Whether a key is the page's to act on, and not a field's, a dialog's or the browser's.
 * @param {KeyboardEvent} event
 * @param {Element | null} [dialog] The dialog that asks, in place of the page.
 */
export function isPageKey(event, dialog = null) {
  const { target, altKey, metaKey, isComposing } = event;
  const fields = "input:not([type=checkbox], [type=file]), textarea";
  const typed = (target instanceof Element && target.closest(fields)) || isKeyFor(event, "select");
  // Asked of the document, because the focus can fall out of an open dialog.
  const open = document.querySelector("dialog:modal");
  return !typed && open === dialog && !altKey && !metaKey && !isComposing;
}

/**
 * Says something to screen readers alone.
 * @param {string} text
 */
export function announce(text) {
  const announcer = document.getElementById("announcer");
  if (announcer) setText(announcer, text);
}

/**
 * A titled part of a dialog.
 * @param {string} title
 * @param {HTMLElement[]} content
 */
export function section(title, ...content) {
  return h("section", {}, h("h3", {}, title), ...content);
}

/**
 * Replaces an element's children. The focus stays where it is, or goes to the control that has
 * taken that one's place. A child that stays is not moved, so nothing typed into it is disturbed.
 * @param {HTMLElement} element
 * @param {(HTMLElement | "")[]} children
 */
export function redrawKeepingFocus(element, ...children) {
  const controls = () => [...element.querySelectorAll("a, button, input, select")];
  const focused = document.activeElement;
  const index = focused ? controls().indexOf(focused) : -1;
  const wanted = children.filter((child) => child !== "");
  for (const old of [...element.childNodes]) if (!wanted.some((one) => one === old)) old.remove();
  for (const [at, child] of wanted.entries()) {
    if (element.childNodes[at] !== child)
      element.insertBefore(child, element.childNodes[at] ?? null);
  }
  const heir = index >= 0 && !focused?.isConnected && controls().at(index);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}
