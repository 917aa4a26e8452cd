import { Connection } from "./net/connection.js";
import { Presence } from "./net/presence.js";
import { Router } from "./router.js";
import { ROOM, ROUTES } from "./routes.js";
import { connectionBanner } from "./ui/connection-banner.js";
import { nameEditor } from "./ui/name-editor.js";
import { otherTabDialog } from "./ui/other-tab-dialog.js";

const connection = new Connection();
const presence = new Presence(connection);
const root = /** @type {HTMLElement} */ (document.querySelector("main"));
const router = new Router(ROUTES, root, { connection, presence });

document.querySelector(".masthead")?.append(nameEditor(connection));
document.body.append(connectionBanner(connection), otherTabDialog(presence));

connection.start();
await router.start();

// Fetched early so that a match never waits. A failure is reported when the view is needed.
router.load(ROOM).catch(() => {});
