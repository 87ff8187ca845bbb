// The picture password: each tap fills a slot, and the last one sends the form.

import { send } from "./navigation.js";

const slotsOf = (pad) => [...pad.querySelectorAll(".slot")];
const filled = (pad) => slotsOf(pad).filter((slot) => slot.firstChild);

function redraw(pad) {
  const tapped = [...pad.querySelectorAll("input")].map((input) => input.value);
  // No password repeats a picture, so a bounced finger does no harm.
  for (const key of pad.querySelectorAll("[data-picture]")) {
    key.setAttribute("aria-pressed", tapped.includes(key.dataset.picture));
  }
}

function add(pad, key) {
  const slot = slotsOf(pad)[filled(pad).length];
  if (!slot || key.getAttribute("aria-pressed") === "true") return;
  const input = Object.assign(document.createElement("input"), {
    type: "hidden",
    name: "pictures",
    value: key.dataset.picture,
  });
  slot.append(key.querySelector("img").cloneNode(), input);
  redraw(pad);
  if (slot === slotsOf(pad).at(-1)) send(input.form);
}

document.addEventListener("click", ({ target }) => {
  const key = target.closest(".picture-pad button");
  if (!key) return;
  const pad = key.closest(".picture-pad");
  if (key.dataset.picture) return add(pad, key);
  filled(pad).at(-1)?.replaceChildren();
  redraw(pad);
});

// The back button must not show the next child these pictures.
addEventListener("pagehide", () => {
  for (const pad of document.querySelectorAll(".picture-pad")) {
    for (const slot of slotsOf(pad)) slot.replaceChildren();
    redraw(pad);
  }
});
