/** Whether a QR code lets its scanner into a private server. The server adds the code itself. */
import { t } from "../../../i18n/index.js";
import { site } from "../../../lib/site.js";
import { deviceStore } from "../../../lib/storage.js";
import { h } from "../../../ui/dom.js";

export const carriesAccess = () => site.isPrivate && deviceStore.get("plainQr") !== true;

/**
 * The box that leaves the code out, for a screen that outsiders can see. The device remembers it.
 * @param {() => void} onChange
 */
export function accessChoice(onChange) {
  const box = h("input", { type: "checkbox" });
  box.addEventListener("change", () => {
    deviceStore.set("plainQr", box.checked ? null : true);
    onChange();
  });
  return {
    element: h("label", { class: "qr-access" }, box, t("access.inQr")),
    draw() {
      box.checked = carriesAccess();
    },
  };
}
