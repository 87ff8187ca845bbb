// The taps on a page that plays scenes. One move is under way at a time, and its scenes are played
// before the next. Nothing here knows whether the page shows a match.

import "./taps.js";
import { visit } from "./navigation.js";
import { typedOn } from "./pad.js";
import { goOn, heldScenes, play, scene, side, skipExample, turnPanel } from "./scenes.js";
import { listen, onScreen, pause } from "./screen.js";
import { request, sendMove, unansweredMove } from "./sending.js";
import { isLocked, say, soundOf } from "./speech.js";
import { discardClock, startClock, stopClock } from "./thinking.js";

// A tapped key stays down for this long, however fast the reply comes.
const KEY_STAYS_DOWN = 250;
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -5, ArrowDown: 5 };

let table, isBusy;
let requests = 0;
// The newest version heard of since the table was last fetched.
let latest;
// A second card, tapped while the first is still turning.
let nextCard;
// The version at which a child took the shared tablet to see their own secret.
let aloneAt;
let usesKeyboard = false;
let wasLocked = false;

const isBehind = () => latest > Number(scene().dataset.version);

async function run(getScenes) {
  requests++;
  isBusy = true;
  table.setAttribute("aria-busy", "true");
  const shownPressed = scene().querySelector(".key.pressed") && pause(KEY_STAYS_DOWN);
  const scenes = await getScenes();
  await shownPressed;
  await play(scenes);
  isBusy = false;
  const card = scenes.length === 1 && nextCard?.dataset.verb === "flip" ? nextCard : null;
  nextCard = null;
  if (card) return move(card, card.dataset);
  table.setAttribute("aria-busy", "false");
  startClock(scene());
  keepFocus();
  if (isBehind()) refresh();
}

/** The seat of the child who has the tablet, which nobody has while it is being passed on. */
const holder = () => (scene().matches(".mood-hand-over") ? "" : (scene().dataset.seat ?? ""));
const fetchScenes = () => request(`scenes/?alone=${aloneAt}&holder=${holder()}`);

/** Catch up with other devices. A tap meanwhile still counts, and its reply supersedes this one. */
async function refresh() {
  latest = 0;
  const mine = ++requests;
  const scenes = await fetchScenes();
  // A child who is correcting a mistake hears of other moves afterwards.
  const isSameCorrection = scene().matches(".mood-correcting") && scenes.at(-1)?.dataset.told === scene().dataset.told;
  if (mine === requests && !isSameCorrection) run(() => scenes);
}

function move(control, { verb, value }, figures) {
  control.classList.add("pressed");
  const { seat, version } = scene().dataset;
  const seconds = stopClock(figures);
  run(() => sendMove({ seat, version, verb, value, seconds }));
}

const ACTIONS = {
  return: () => run(() => request("return/", {})),
  turn() {
    turnPanel();
    keepFocus();
  },
  hint() {
    discardClock();
    const { seat, version } = scene().dataset;
    run(() => request("hints/", { seat, version, whole: "hinted" in scene().dataset }));
  },
  "take-tablet"() {
    run(heldScenes);
  },
  "see-secret"() {
    aloneAt = scene().dataset.version;
    run(fetchScenes);
  },
  next(link) {
    run(async () => {
      const scenes = await fetchScenes();
      if (scenes.length) return scenes;
      visit(link.href);
      return new Promise(() => {});
    });
  },
};

function onTap(event) {
  const control = event.target.closest("[data-verb], [data-action], [data-opens], a");
  if (!control) return;
  event.preventDefault();
  const { verb, action, opens } = control.dataset;
  if (opens) {
    const dialog = document.getElementById(opens);
    dialog.showModal();
    say(soundOf(dialog));
  } else if (control.href && !action) {
    control.classList.add("pressed");
    visit(control.href);
  } else if (action === "go-on") {
    goOn(wasLocked);
  } else if (action === "skip-example") {
    control.classList.add("pressed");
    skipExample();
  } else if (isBusy) {
    if (verb === "flip" && !nextCard && !control.matches(".pressed, .example *")) {
      nextCard = control;
      control.classList.add("pressed");
    }
  } else if (verb) {
    move(control, control.dataset);
  } else if (action) {
    if (action !== "turn") control.classList.add("pressed");
    ACTIONS[action](control);
  }
}

function onSubmit(event) {
  const form = event.target.closest(".side");
  if (!form) return;
  event.preventDefault();
  if (isBusy) return;
  const value = typedOn(form.querySelector(".pad"));
  const { padVerb, agreesAt } = form.dataset;
  move(form.querySelector(".done"), value === agreesAt ? { verb: "accept" } : { verb: padVerb, value }, value.length);
}

/** Someone who plays by keyboard is left on a control that works. */
function keepFocus() {
  const usable = 'button:not([aria-disabled="true"]), a';
  const focused = document.activeElement;
  if (!usesKeyboard || (focused.matches(usable) && focused.offsetParent)) return;
  (scene().querySelector(".card[data-verb]") ?? side().querySelector(usable))?.focus();
}

function onArrow(event) {
  const cards = [...scene().querySelectorAll(".card")];
  const [at, step] = [cards.indexOf(document.activeElement), ARROWS[event.key]];
  if (at < 0 || !step) return;
  let to = at + step;
  while (cards[to]?.matches(".empty")) to += step;
  cards[to]?.focus();
  event.preventDefault();
}

function hearOf(version) {
  latest = Math.max(latest, version);
  if (!isBusy && isBehind()) refresh();
}

document.addEventListener("keydown", () => (usesKeyboard = true));
document.addEventListener("pointerdown", () => {
  usesKeyboard = false;
  wasLocked = isLocked();
});

onScreen("#table", (element) => {
  table = element;
  latest = 0;
  nextCard = null;
  aloneAt = "";
  listen(table, "click", onTap);
  listen(table, "submit", onSubmit);
  listen(document, "keydown", onArrow);
  listen(document, "seats-changed", () => hearOf(Infinity));
  listen(document, "table-changed", ({ detail }) => hearOf(detail.version));

  const opening = document.getElementById("opening");
  const unanswered = unansweredMove();
  const dealt = [...opening.content.children];
  opening.remove();
  run(() => (unanswered ? sendMove(unanswered) : dealt));
});
