import { takeCodeFromLink } from "./access/link.js";
import { isEmbedded, site } from "./lib/site.js";
import { appPath } from "./lib/urls.js";
import { access } from "./net/access.js";
import { applyPrefs } from "./prefs.js";
import { Reloader } from "./reloader.js";
import { Router } from "./router.js";
import { EMBEDDED_ROUTES, ROUTES } from "./routes.js";
import { Connection } from "./session/connection.js";
import { recall, remember } from "./session/memory.js";
import { Presence } from "./session/presence.js";
import { nameSite, navigation, settingsButton } from "./ui/masthead.js";
import { nameEditor } from "./ui/name-editor.js";
import { dropSecondTaps } from "./ui/second-tap.js";
import { enableSound } from "./ui/sound.js";

const RETRY_MS = 3000;

/** Called by `boot.js`, once the words are here. */
export async function start() {
  applyPrefs();
  enableSound();
  dropSecondTaps();

  const isHome = appPath(location.href) === "";
  const connection = new Connection();
  // A frame shares its storage with the tab around it, and must leave that tab's seat alone.
  const presence = isEmbedded
    ? new Presence(connection)
    : new Presence(connection, recall(isHome), remember);
  const root = /** @type {HTMLElement} */ (document.querySelector("main"));
  const router = new Router(isEmbedded ? EMBEDDED_ROUTES : ROUTES, root, { connection, presence });
  const reloader = new Reloader(connection, presence);
  router.on("show", (path) => presence.choose({ type: "show", path }));
  router.on("failure", () => reloader.checkBuild());

  nameSite();
  const masthead = document.querySelector(".masthead");
  masthead?.append(navigation(router, connection), nameEditor(connection), settingsButton());

  await keepAdmitted(root, connection, reloader);
  if (isEmbedded) {
    const load = () => Promise.all([import("./embed/start.js"), presence.load()]);
    const [{ startEmbedded }] = await retrying(load, reloader);
    return startEmbedded(router, connection);
  }

  const shown = router.start().then(() => reloader.resume());
  // The home page's board comes before all that only the socket needs.
  if (isHome) await shown;
  const [{ attend }] = await retrying(
    () => Promise.all([import("./session/attend.js"), presence.load(), shown]),
    reloader,
  );
  attend({ connection, presence, router });
  connection.start();

  // These are in the last bundle, so the page now has all its code and no longer needs the network.
  const [{ install }, { shelf }] = await retrying(
    () => Promise.all([import("./install.js"), import("./practice/shelf.js")]),
    reloader,
  );
  install();
  shelf.follow(connection);
}

/**
 * On a private server, settles once the visitor has given the access code. They are asked again
 * whenever the server stops taking it. A public server's pages load none of this.
 * @param {HTMLElement} root
 * @param {Connection} connection
 * @param {Reloader} reloader
 */
async function keepAdmitted(root, connection, reloader) {
  const gate = () => retrying(() => import("./access/gate.js"), reloader);
  const linked = takeCodeFromLink();
  // A change of language at the question reloads the page, with its settings open.
  if (site.needsCode) reloader.resume();
  if (site.needsCode || (site.isPrivate && linked)) await (await gate()).admit(root, linked);
  access.on("needed", async () => {
    const { askAgain, endAsking } = await gate();
    connection.on("online", endAsking);
    askAgain();
  });
}

/**
 * The page that is shown keeps working while a download fails.
 * @template Loaded
 * @param {() => Promise<Loaded>} load
 * @param {Reloader} reloader
 * @returns {Promise<Loaded>}
 */
async function retrying(load, reloader) {
  for (;;) {
    try {
      return await load();
    } catch (error) {
      console.error(error);
      reloader.checkBuild();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
