import { postAsPlayer } from "../net/api.js";
import { leaveFor } from "../site/attempt.js";
import { preferences } from "../site/preferences.js";

/** @param {string} code */
export const goToRace = (code) => leaveFor(`/race/${code}/`);

/** Makes a race and goes to it. @param {object} request */
export async function startRace(request) {
  await goToRace((await postAsPlayer("races/", { name: preferences.nickname, ...request })).code);
}
