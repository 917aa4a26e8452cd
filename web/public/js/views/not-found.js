import { notice } from "../ui/notice.js";

/** @param {import("../router.js").ViewContext} context */
export function mount({ root }) {
  document.title = "Page not found · Tilerace";
  root.replaceChildren(notice("Page not found", "There is a gap where this page would be."));
}
