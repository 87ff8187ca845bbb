// Tells the child when a tap in the garden did not get through. Any tap there is safe to repeat.

import { listen, onScreen } from "./screen.js";
import { prepare, say, soundOf } from "./speech.js";

onScreen(".garden-page #unreachable", (notice) => {
  // Its words are needed just when they cannot be fetched.
  prepare(notice);

  listen(document, "htmx:beforeSwap", () => (notice.hidden = true));
  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    listen(document, failure, () => {
      notice.hidden = false;
      say(soundOf(notice));
    });
  }
});
