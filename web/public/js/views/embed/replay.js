import { t } from "../../i18n/index.js";
import { ApiError, api } from "../../net/api.js";
import { h } from "../../ui/dom.js";
import { link } from "../../ui/records.js";
import { whyNoReplay } from "../replay/failure.js";
import { replayStage } from "../replay/stage.js";

/**
 * A replay for another site's page: its boards and its play controls. It is read with no token, so
 * it shows what any visitor may see.
 * @param {import("../../router.js").ViewContext} context
 */
export function mount({ root, params, signal }) {
  async function load() {
    root.replaceChildren(h("p", { class: "loading", role: "status" }, t("replay.loading")));
    const race = await api(`api/races/${params.id}`, { signal }).catch((error) => error);
    if (signal.aborted) return;
    if (race instanceof ApiError) return root.replaceChildren(whyNoReplay(race, load));
    const stage = replayStage(race, true, signal);
    const source = h("p", { class: "embed-source" }, link(`races/${race.id}`, t("embed.open")));
    const attributes = { class: "replay embed-replay", "data-role": "spectator" };
    root.replaceChildren(h("div", attributes, stage.element, source));
    stage.start([]);
  }
  load();
}
