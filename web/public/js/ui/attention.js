import { playSound } from "./sound.js";

const MARK = "● ";

let call = "";
/** The title that the page would have without the call. */
let usualTitle = "";
const titleWatcher = new MutationObserver(holdTitle);

/**
 * Makes a sound, and in a hidden tab shows `text` as the title until the player comes back.
 * @param {string} text
 * @param {Parameters<typeof playSound>[0]} sound
 */
export function callAttention(text, sound) {
  playSound(sound);
  endAttention();
  if (!document.hidden) return;
  call = MARK + text.trim().replace(/\s+/g, " ");
  holdTitle();
  titleWatcher.observe(document.head, { subtree: true, childList: true, characterData: true });
  document.addEventListener("visibilitychange", endAttention);
}

/** Withdraws a call that is no longer true. */
export function endAttention() {
  titleWatcher.disconnect();
  if (call && showsCall()) document.title = usualTitle;
  call = "";
}

/** Told by its mark, since the browser's translator may have changed its words. */
function showsCall() {
  return document.title.startsWith(MARK);
}

/** Views go on naming the page during a call. Their latest title is kept for afterwards. */
function holdTitle() {
  if (showsCall()) return;
  usualTitle = document.title;
  document.title = call;
  titleWatcher.takeRecords();
}
