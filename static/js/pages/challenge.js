import { startRace } from "../race/start.js";
import { bindApiForms } from "../site/api-forms.js";
import { bindRequest } from "../site/attempt.js";
import { byId } from "../site/dom.js";

const accept = byId("accept");
bindRequest(accept, () => startRace({ against: "recording", game: accept.dataset.game }));
bindApiForms();
