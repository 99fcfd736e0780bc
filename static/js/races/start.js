import { navigateTo } from "../forms/requests.js";
import { postAsPlayer } from "../net/api.js";
import { preferences } from "../settings/preferences.js";

/** @param {string} code */
export const goToRace = (code) => navigateTo(`/race/${code}/`);

/** Makes a race and goes to it. @param {object} request */
export async function startRace(request) {
  await goToRace((await postAsPlayer("races/", { name: preferences.nickname, ...request })).code);
}
