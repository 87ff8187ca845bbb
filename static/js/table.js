// The table's taps. One move is under way at a time, and its scenes are played before the next.

import { typedOn } from "./pad.js";
import { goOn, play, scene, side, turnPanel } from "./scenes.js";
import { pause, request, sendMove, unansweredMove } from "./sending.js";
import { isLocked, say, soundOf } from "./speech.js";

// A second tap this soon and this near is a finger's bounce, whatever has come to lie under it.
const BOUNCE = { milliseconds: 400, pixels: 40 };
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -5, ArrowDown: 5 };

const table = document.getElementById("table");
let isBusy = false;
let requests = 0;
// The newest version heard of since the table was last fetched.
let latest = 0;
let lastTap = null;
// A second card, tapped while the first is still turning.
let nextCard = null;
// The version at which a child took the shared tablet to see their own secret.
let aloneAt = "";
let usesKeyboard = false;
let wasLocked = false;

const isBehind = () => latest > Number(scene().dataset.version);

async function run(getScenes) {
  requests++;
  isBusy = true;
  table.setAttribute("aria-busy", "true");
  const scenes = await getScenes();
  await play(scenes);
  isBusy = false;
  const card = scenes.length === 1 && nextCard?.dataset.verb === "flip" ? nextCard : null;
  nextCard = null;
  if (card) return move(card, card.dataset);
  table.setAttribute("aria-busy", "false");
  keepFocus();
  if (isBehind()) refresh();
}

const fetchScenes = () => request(`scenes/?alone=${aloneAt}`);

/** Catch up with other devices. A tap meanwhile still counts, and its reply supersedes this one. */
async function refresh() {
  latest = 0;
  const mine = ++requests;
  const scenes = await fetchScenes();
  if (mine === requests) run(() => scenes);
}

function move(control, { verb, value }) {
  control.classList.add("pressed");
  const { seat, version } = scene().dataset;
  run(() => sendMove({ seat, version, verb, value }));
}

const ACTIONS = {
  turn() {
    turnPanel();
    keepFocus();
  },
  hint() {
    const { seat, version } = scene().dataset;
    run(() => request("hints/", { seat, version }));
  },
  alone() {
    aloneAt = scene().dataset.version;
    run(fetchScenes);
  },
};

function isBounce(event) {
  if (event.detail === 0) return false;
  const tap = { x: event.clientX, y: event.clientY };
  if (lastTap && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < BOUNCE.pixels) return true;
  lastTap = tap;
  pause(BOUNCE.milliseconds).then(() => lastTap === tap && (lastTap = null));
  return false;
}

table.addEventListener("click", (event) => {
  const control = event.target.closest("[data-verb], [data-action], [data-opens], .done, .scene a");
  if (!control) return;
  if (isBounce(event)) return event.preventDefault();
  const { verb, action, opens } = control.dataset;
  if (opens) {
    const dialog = document.getElementById(opens);
    dialog.showModal();
    say(soundOf(dialog));
  } else if (action === "go-on") {
    goOn(wasLocked);
  } else if (isBusy) {
    if (verb === "flip" && !nextCard && !control.matches(".pressed")) {
      nextCard = control;
      control.classList.add("pressed");
    }
  } else if (verb) {
    move(control, control.dataset);
  } else if (action) {
    if (action !== "turn") control.classList.add("pressed");
    ACTIONS[action]();
  }
});

table.addEventListener("submit", (event) => {
  const form = event.target.closest(".side");
  if (!form) return;
  event.preventDefault();
  if (isBusy) return;
  const value = typedOn(form.querySelector(".pad"));
  const { padVerb, agreesAt } = form.dataset;
  move(form.querySelector(".done"), value === agreesAt ? { verb: "accept" } : { verb: padVerb, value });
});

/** Someone who plays by keyboard is left on a control that works. */
function keepFocus() {
  const usable = 'button:not([aria-disabled="true"]), a';
  const focused = document.activeElement;
  if (!usesKeyboard || (focused.matches(usable) && focused.offsetParent)) return;
  (scene().querySelector(".card[data-verb]") ?? side().querySelector(usable))?.focus();
}

document.addEventListener("keydown", (event) => {
  usesKeyboard = true;
  const cards = [...scene().querySelectorAll(".card")];
  const [at, step] = [cards.indexOf(document.activeElement), ARROWS[event.key]];
  if (at < 0 || !step) return;
  let to = at + step;
  while (cards[to]?.matches(".empty")) to += step;
  cards[to]?.focus();
  event.preventDefault();
});

document.addEventListener("pointerdown", () => {
  usesKeyboard = false;
  wasLocked = isLocked();
});
document.addEventListener("table-changed", ({ detail }) => {
  latest = detail.version;
  if (!isBusy && isBehind()) refresh();
});

const opening = document.getElementById("opening");
const unanswered = unansweredMove();
const dealt = [...opening.content.children];
opening.remove();
run(() => (unanswered ? sendMove(unanswered) : dealt));
