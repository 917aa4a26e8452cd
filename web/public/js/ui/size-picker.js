import { t } from "../i18n/index.js";
import { deviceStore } from "../lib/storage.js";
import { QUEUE_SIZES } from "../net/protocol.js";
import { formatSize } from "./format.js";
import { segmented } from "./segmented.js";

const DEFAULT_SIZE = "4x4";

/** The size that was last picked on this device. */
export function preferredSize() {
  return QUEUE_SIZES.find((known) => known === deviceStore.text("size")) ?? DEFAULT_SIZE;
}

/**
 * The sizes that have a queue and a daily board. A pick is remembered.
 * @param {string} size
 * @param {(size: string) => void} [onPick]
 */
export function sizePicker(size, onPick) {
  /** @type {[string, string][]} */
  const choices = QUEUE_SIZES.map((each) => [each, formatSize(each)]);
  const picker = segmented(t("picker.boardSize"), choices, (picked) => {
    deviceStore.set("size", picked);
    onPick?.(picked);
  });
  picker.set(size);
  return picker;
}
