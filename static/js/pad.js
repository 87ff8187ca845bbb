// The number pad in the page, so that no keyboard comes up over the cards. A real keyboard works too.

import { say } from "./speech.js";

const field = (pad) => pad.querySelector("input");

export const padOnShow = () => [...document.querySelectorAll(".pad")].find((pad) => pad.offsetParent);
export const typedOn = (pad) => field(pad).value;

export function write(pad, typed) {
  field(pad).value = typed;
  pad.closest("form").querySelector("output").textContent = typed;
  pad.querySelector(".done").setAttribute("aria-disabled", String(typed === ""));
}

function type(pad, digit) {
  // A full blank starts again, which a young child finds sooner than the rubber.
  const kept = typedOn(pad).length < Number(pad.dataset.digits) ? typedOn(pad) : "";
  const number = Number(kept + digit);
  write(pad, String(number));
  pad.dispatchEvent(new Event("pad-typed", { bubbles: true }));
  say(soundOfNumber(number, pad.dataset));
}

function soundOfNumber(number, { voice, hundreds }) {
  const rest = number % 100;
  if (number < 100 || !rest) return voice + number;
  return hundreds.split("|")[Math.floor(number / 100) - 1].replace("#", voice + rest);
}

const erase = (pad) => write(pad, typedOn(pad).slice(0, -1));

document.addEventListener("click", ({ target }) => {
  const key = target.closest(".pad .key");
  if (!key || key.closest('[aria-busy="true"]')) return;
  if ("digit" in key.dataset) type(key.closest(".pad"), key.dataset.digit);
  else if ("erase" in key.dataset) erase(key.closest(".pad"));
});

document.addEventListener("keydown", (event) => {
  const pad = padOnShow();
  const isElsewhere = event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]");
  if (!pad || isElsewhere || pad.closest('[aria-busy="true"]')) return;
  if (/^\d$/.test(event.key)) type(pad, event.key);
  else if (event.key === "Backspace") erase(pad);
  else return;
  event.preventDefault();
  // So that Enter sends the number.
  pad.querySelector(".done").focus();
});

// Before any other handler, so that an empty pad is never sent.
document.addEventListener(
  "submit",
  (event) => {
    const pad = event.target.querySelector(".pad");
    if (pad && typedOn(pad) === "") {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);
