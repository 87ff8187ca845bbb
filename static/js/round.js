// The key at the end of a round, which goes on to the game.

import { send } from "./navigation.js";
import { request } from "./sending.js";

document.addEventListener("click", async ({ target }) => {
  const key = target.closest(".play-on:not(.pressed)");
  if (!key) return;
  key.classList.add("pressed");
  // Only once the site answers, as a form is sent just once.
  await request("scenes/");
  send(document.getElementById("play-on"));
  key.classList.remove("pressed");
});
