import { builtInLevel } from "../../race/built-in-bots.js";
import { nameSubject, photoSubjects, reportButton } from "../../report/button.js";

/** @import { RoomState } from "../../race/room-state.js" */

/**
 * Reports the room's photo, or the name of someone else in it. It shows while there is either.
 * @returns {import("./screen.js").Part}
 */
export function roomReport() {
  /** @type {RoomState | null} */
  let latest = null;
  const element = reportButton(() => (latest ? subjectsIn(latest) : []));
  return {
    element,
    draw({ room }) {
      latest = room;
      element.hidden = !subjectsIn(room).length;
    },
  };
}

/** @param {RoomState} room */
function subjectsIn({ people, you, settings, isHost }) {
  const others = people.filter(({ seat, player }) => seat !== you && builtInLevel(player) === null);
  const photo = isHost ? [] : photoSubjects(settings.picture);
  return [...photo, ...others.map(({ player }) => nameSubject(player))];
}
