// A tab of the first release loads each of its views when it is first needed, and cannot run a
// later one. It is given this module in their place, which reloads the tab at the wanted address.

const PLAYING = ["countdown", "inspection", "racing", "running"].map(
  (phase) => `[data-phase="${phase}"]`,
);
// Settings may be opened in a race or a solve. For a view, the player has already left it.
const mustWait = () =>
  import.meta.url.includes("/settings/") && document.querySelector(PLAYING.join());

while (mustWait()) await new Promise((resolve) => setTimeout(resolve, 1000));
location.reload();
// The tab would show an error if it went on.
await new Promise(() => {});

export {};
