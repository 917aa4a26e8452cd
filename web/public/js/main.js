import { useCatalogue } from "./i18n/index.js";
import { appPath, appUrl } from "./lib/urls.js";
import { applyPrefs } from "./prefs.js";
import { Router } from "./router.js";
import { ROOM, ROUTES } from "./routes.js";
import { Connection } from "./session/connection.js";
import { recall, remember } from "./session/memory.js";
import { Presence } from "./session/presence.js";
import { navigation, settingsButton } from "./ui/masthead.js";
import { nameEditor } from "./ui/name-editor.js";
import { dropSecondTaps } from "./ui/second-tap.js";
import { enableSound } from "./ui/sound.js";

const { lang } = document.documentElement;
useCatalogue(lang, await (await fetch(appUrl(`assets/js/i18n/${lang}.json`))).json());
applyPrefs();
enableSound();
dropSecondTaps();

const isHome = appPath(location.href) === "";
const connection = new Connection();
const presence = new Presence(connection, recall(isHome), remember);
const root = /** @type {HTMLElement} */ (document.querySelector("main"));
const router = new Router(ROUTES, root, { connection, presence });
router.on("show", (path) => presence.choose({ type: "show", path }));

const masthead = document.querySelector(".masthead");
masthead?.append(navigation(router, connection), nameEditor(connection), settingsButton());

const shown = router.start();
// The home page's board comes before all that only the socket needs.
if (isHome) await shown;
try {
  const [{ attend }] = await Promise.all([import("./session/attend.js"), presence.load(), shown]);
  attend({ connection, presence, router });
  connection.start();
} catch (error) {
  router.showFailure();
  throw error;
}

// Fetched early so that a match never waits. A failure is reported when the view is needed.
await router.load(ROOM).catch(() => {});
