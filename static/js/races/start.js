import { leaveFor } from "../forms/attempt.js";
import { postAsPlayer } from "../net/api.js";
import { preferences } from "../settings/preferences.js";

/** @param {string} code */
export const goToRace = (code) => leaveFor(`/race/${code}/`);

/** Makes a race and goes to it. @param {object} request */
export async function startRace(request) {
  await goToRace((await postAsPlayer("races/", { name: preferences.nickname, ...request })).code);
}
