import { applyPrefs } from "./prefs.js";
import { Router } from "./router.js";
import { ROOM, ROUTES } from "./routes.js";
import { Connection } from "./session/connection.js";
import { Presence } from "./session/presence.js";
import { connectionBanner } from "./ui/connection-banner.js";
import { navigation, settingsButton } from "./ui/masthead.js";
import { nameEditor } from "./ui/name-editor.js";
import { otherTabDialog } from "./ui/other-tab-dialog.js";
import { enableSound } from "./ui/sound.js";

applyPrefs();
enableSound();

const connection = new Connection();
const presence = new Presence(connection);
const root = /** @type {HTMLElement} */ (document.querySelector("main"));
const router = new Router(ROUTES, root, { connection, presence });

const masthead = document.querySelector(".masthead");
masthead?.append(navigation(router, connection), nameEditor(connection), settingsButton());
document.body.append(connectionBanner(connection, presence), otherTabDialog(presence));

connection.start();
await router.start();

// Fetched early so that a match never waits. A failure is reported when the view is needed.
await Promise.allSettled([
  import("./race/signals.js").then(({ signalRaces }) => signalRaces(presence)),
  import("./race/leave-guard.js").then(({ leaveGuard }) => {
    router.guard = leaveGuard(presence);
  }),
  router.load(ROOM),
]);
