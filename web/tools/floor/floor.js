/** The oldest browsers that the page works in, by their names in MDN's compatibility data. */
export const FLOOR = {
  safari: "16.5",
  safari_ios: "16.5",
  chrome: "112",
  firefox: "121",
};

/**
 * Features that the page uses although a browser at the floor lacks them, or has a known fault in
 * them. A feature here covers those under it. An entry with `files` holds only in those files.
 * @type {{ why: string, features: string[], files?: string[] }[]}
 */
export const EXCEPTIONS = [
  {
    why: "Polish: without it the page looks a little plainer, and works the same.",
    features: [
      "api.CanvasRenderingContext2D.imageSmoothingQuality",
      "css.properties.accent-color",
      "css.properties.font-family.ui-monospace",
      "css.properties.overscroll-behavior",
      "css.properties.text-wrap",
    ],
  },
  {
    why: "Only for a mouse or only for a touch screen, and missing where there is none.",
    features: [
      "api.Element.contextmenu_event",
      "css.properties.-webkit-tap-highlight-color",
      "css.properties.cursor",
      "css.properties.resize",
      "html.global_attributes.autocapitalize",
    ],
  },
  {
    why: "Safari has no forced colours to adjust.",
    features: ["css.properties.forced-color-adjust"],
  },
  {
    why: "Safari reads the prefixed property beside it.",
    features: ["css.properties.user-select"],
    files: ["css/board.css"],
  },
  {
    why: "A click outside is only a shortcut: each dialog also closes by its button and by Escape.",
    features: ["html.elements.dialog.closedby"],
  },
  {
    why: "Called only where it exists.",
    features: ["api.PointerEvent.getCoalescedEvents"],
    files: ["js/board/input/sweep.js"],
  },
  {
    why: "Offered only where it exists, beside a button that copies.",
    features: ["api.Navigator.share"],
    files: ["js/views/challenge/outcome.js"],
  },
  {
    why: "Firefox sometimes skips a ramp, which only changes the tone of a beep.",
    features: [
      "api.AudioParam.exponentialRampToValueAtTime",
      "api.AudioParam.linearRampToValueAtTime",
    ],
  },
  {
    why: "Chromium takes one repeat for a new press, and only while several keys are held.",
    features: ["api.KeyboardEvent.repeat"],
  },
  {
    why: "Safari leaves it false on the key that ends a composition, which has keyCode 229.",
    features: ["api.KeyboardEvent.isComposing"],
  },
  {
    why: "Safari fails only when several modules import such a module at once.",
    features: ["javascript.operators.await.top_level"],
    files: ["outdated.js"],
  },
  {
    why: "Chromium gives the error another name, which is never read.",
    features: ["api.AbortSignal.timeout_static"],
    files: ["js/reloader.js"],
  },
  {
    why: "Without it the screen dims as usual.",
    features: ["api.Navigator.wakeLock", "api.WakeLock", "api.WakeLockSentinel"],
    files: ["js/lib/wake-lock.js"],
  },
];
