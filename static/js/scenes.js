// Plays the scenes that the server draws: each slide for its time, then the table as it stands.

import { padOnShow, typedOn, write } from "./pad.js";
import { onScreen, pause } from "./screen.js";
import { chime, prepare, say, setListener, soundOf, whenQuiet } from "./speech.js";

// Every player gets this long to see a card, however fast the mover is.
const CARD_STAYS_UP = 2000;
const HALF_FLIP = 130;
// A clip that is slow to arrive must not hold the game up.
const MAX_SPEECH_MS = 6000;
const SEEN_SECONDS = 24 * 60 * 60;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let table;
// For each card that is face up, a promise that it has been up for long enough.
let seenFor;
// The scenes behind one that waits for a tap.
let held;
let lastSound, skip;

onScreen("#table", (element) => {
  table = element;
  seenFor = new Map();
  held = [];
  lastSound = null;
  skip = () => {};
});

export const scene = () => document.getElementById("scene");
export const side = () => scene().querySelector(".side:not([hidden])");
const cardsUp = () => [...scene().querySelectorAll(".card.up:not(.held, .in-row)")];

export const heldScenes = () => held;

/** Play up to the first scene that waits for a tap. */
export async function play(scenes) {
  scenes.forEach(prepare);
  held = [...scenes];
  while (held.length) {
    const next = held.shift();
    await show(next);
    if (!next.dataset.seconds) return;
    await keepShowing(next.dataset.seconds * 1000);
  }
}

/** Cut the slide short. If this very tap has unlocked the sound, let its speech finish first. */
export function goOn(wasLocked) {
  if (wasLocked) pause(400).then(whenQuiet).then(skip);
  else skip();
}

export function skipExample() {
  held = held.filter((each) => !each.matches(".example"));
  skip();
}

/** Show the other side of the panel. */
export function turnPanel() {
  for (const each of scene().querySelectorAll(".side")) each.hidden = !each.hidden;
  speak(true);
}

async function keepShowing(milliseconds) {
  const heard = Promise.race([whenQuiet(), pause(MAX_SPEECH_MS)]);
  const skipped = new Promise((done) => (skip = done));
  await Promise.race([Promise.all([pause(milliseconds), heard]), skipped]);
}

async function show(next) {
  const turning = [...scene().querySelectorAll("button.card")].filter((card) => {
    const after = next.querySelector(`#${card.id}`);
    return after && after.classList.contains("up") !== card.classList.contains("up");
  });
  await Promise.all(turning.map((card) => seenFor.get(card.id)));
  await flip(turning, "0deg", "90deg");

  const isSameQuestion = next.dataset.asking !== "" && next.dataset.asking === scene().dataset.asking;
  const draft = isSameQuestion && { isTurned: side() !== scene().querySelector(".side"), typed: padOnShow() && typedOn(padOnShow()) };
  Idiomorph.morph(scene(), document.importNode(next, true));
  if (draft) resume(draft);
  if (next.dataset.pointingAt) scene().querySelector(next.dataset.pointingAt)?.classList.add("pointed-at");

  flip(turning, "-90deg", "0deg");
  seenFor = new Map(cardsUp().map(({ id }) => [id, seenFor.get(id) ?? pause(CARD_STAYS_UP)]));
  if ("tracksSeen" in table.dataset) remember(next);
  if (next.dataset.address) history.replaceState(history.state, "", next.dataset.address);
  if (next.dataset.child) setListener(next.dataset.child);
  if (next.matches(".mood-cheer, .mood-end")) chime();
  // A new question is asked even in the same words as the last, and a hint may be heard again.
  speak(next.dataset.asking !== "" && (!isSameQuestion || side().matches(".with-picture")));
}

/** Someone else's answer, or a hint, must not wipe out a number that is half typed. */
function resume({ isTurned, typed }) {
  if (isTurned) for (const each of scene().querySelectorAll(".side")) each.hidden = !each.hidden;
  if (typed) write(padOnShow(), typed);
}

async function flip(cards, from, to) {
  if (!cards.length || reducedMotion.matches) return;
  const keyframes = [from, to].map((angle) => ({ transform: `perspective(30em) rotateY(${angle}) scale(${angle === "0deg" ? 1 : 1.12})` }));
  for (const card of cards) {
    card.getAnimations().forEach((animation) => animation.cancel());
    card.animate(keyframes, { duration: HALF_FLIP, fill: to === "0deg" ? "none" : "forwards" });
  }
  await pause(HALF_FLIP);
}

/** The server leaves out of every later reply what this device has shown, even after a reload. */
function remember(shown) {
  // A finished match is never replayed, so its cookie need not stay.
  const seconds = shown.matches(".mood-end") ? 0 : SEEN_SECONDS;
  // A move whose slides are still playing has not been seen, so a reload plays them again.
  const version = shown.dataset.told ?? Math.max(shown.dataset.version - (shown.dataset.seconds ? 1 : 0), 0);
  document.cookie = `seen=${version}; path=${table.dataset.url}; max-age=${seconds}; samesite=lax`;
}

function speak(evenIfSame) {
  const sound = soundOf(side());
  if (evenIfSame || sound !== lastSound) say((lastSound = sound));
  const cards = cardsUp().map((card) => card.getAttribute("aria-label"));
  const narration = [...cards, side().querySelector(".talk").innerText].join(". ");
  const region = document.getElementById("narration");
  if (region.textContent !== narration) region.textContent = narration;
}
