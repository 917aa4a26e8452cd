import { expect } from "@playwright/test";
import axe from "axe-core";

/** Runs in the page: each serious or critical violation, as a line that says where it is. */
async function audit() {
  // Contrast would be measured halfway through a fade.
  for (const animation of document.getAnimations()) {
    if (animation.effect.getComputedTiming().endTime !== Infinity) animation.finish();
  }
  const { violations } = await window.axe.run({ resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`),
    );
}

/** Checks the page as it stands with axe-core, in both of the system's themes. */
export async function expectAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    expect(await page.evaluate(audit), `in the ${colorScheme} theme`).toEqual([]);
  }
}
