import { t } from "../i18n/index.js";
import { retryLater } from "../lib/retry.js";
import { prefs } from "../prefs.js";
import { h } from "../ui/dom.js";

// One watcher serves whichever goals are on the page, so none outlives its view.
prefs.watch(() => document.querySelectorAll(".goal button").forEach(showNumbersPref));

/** The finished picture, cropped as the board crops it, with the switch that numbers the tiles. */
export function goalView() {
  const image = h("img", { alt: t("picture.goal"), draggable: "false" });
  const toggle = h(
    "button",
    { type: "button", title: t("picture.showNumbers") },
    t("picture.numbers"),
  );
  const element = h("div", { class: "goal", hidden: "" }, image, toggle);
  toggle.addEventListener("click", () => prefs.set("numbers", !prefs.get("numbers")));
  image.addEventListener("load", () => image.classList.remove("failed"));
  let failures = 0;
  image.addEventListener("error", () => {
    const src = image.getAttribute("src") ?? "";
    image.classList.add("failed");
    retryLater(failures++, () => {
      if (image.isConnected && image.getAttribute("src") === src) image.src = src;
    });
  });
  showNumbersPref(toggle);

  return {
    element,
    /**
     * @param {string | null} url Null hides the view.
     * @param {import("../rules/board.js").Size} size
     */
    show(url, { width, height }) {
      element.toggleAttribute("hidden", !url);
      element.style.setProperty("--aspect", `${width / height}`);
      if (url && image.getAttribute("src") !== url) image.src = url;
    },
  };
}

/** @param {Element} toggle */
function showNumbersPref(toggle) {
  toggle.setAttribute("aria-pressed", `${prefs.get("numbers")}`);
}
