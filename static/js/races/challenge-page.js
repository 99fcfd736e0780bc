import { bindApiForms } from "../forms/api-forms.js";
import { bindRequest } from "../forms/requests.js";
import { byId } from "../lib/dom.js";
import { startRace } from "./start.js";

const accept = byId("accept");
bindRequest(accept, () => startRace({ against: "recording", game: accept.dataset.game }));
bindApiForms();
