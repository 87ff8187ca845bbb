// Moves the counters of a strategy's picture as the child taps, and holds the keys back until they
// have finished. It knows no maths: the server lists each shape's place before and after every tap.

import { scene, side } from "./scenes.js";
import { listen, observe, onScreen } from "./screen.js";
import { say, soundOf } from "./speech.js";

const GLIDE_MS = 420;
const STORED = "counters moved";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let table;
// The step on show: its taps, how many are done, and the places of its shapes by their numbers.
let step = null;
let usesKeyboard = false;

const mover = () => scene().querySelector(".mover");
const shapes = () => [...scene().querySelectorAll("[data-shape]")];
const shape = (number) => scene().querySelector(`[data-shape="${number}"]`);
const placeOf = (number, done = step.done) => step.places[number][done];
const isSame = (a, b) => String(a) === String(b);
const isFinished = () => step.done === step.taps.length;

/** A new scene overwrites the picture, even when it is the same step again. */
function restore() {
  const button = mover();
  if (!button || "done" in button.dataset) return;
  const name = `${table.dataset.url} ${scene().dataset.version} ${button.dataset.taps}`;
  if (step?.name !== name) {
    const stored = JSON.parse(sessionStorage.getItem(STORED));
    const places = Object.fromEntries(shapes().map(({ dataset }) => [dataset.shape, JSON.parse(dataset.places)]));
    step = { name, places, taps: JSON.parse(button.dataset.taps), done: stored?.name === name ? stored.done : 0 };
  }
  show();
  if (isFinished()) announce(button.dataset.thenText, button.dataset.thenSound);
  else if (usesKeyboard) button.focus();
}

function show() {
  const movable = step.taps[step.done]?.shapes ?? [];
  for (const each of shapes()) {
    put(each, placeOf(each.dataset.shape));
    each.classList.toggle("movable", movable.includes(Number(each.dataset.shape)));
  }
  put(scene().querySelector(".hand-at"), isFinished() ? null : placeOf(movable[0]));
  const button = mover();
  button.dataset.done = step.done;
  button.setAttribute("aria-disabled", String(isFinished()));
  holdKeys(!isFinished());
  if (isFinished()) {
    const line = side().querySelector(".line");
    line.textContent = button.dataset.thenText;
    line.dataset.say = button.dataset.thenSound;
    button.previousElementSibling.setAttribute("aria-label", button.dataset.thenLabel);
  }
}

function put(element, place) {
  element.setAttribute("display", place ? "inline" : "none");
  if (place) element.setAttribute("transform", `translate(${place})`);
}

function holdKeys(isHeld) {
  side().toggleAttribute("data-waiting", isHeld);
  for (const keys of side().querySelectorAll(".pad, .choices, .keys")) {
    keys.inert = isHeld;
    // The pad takes no typing while it is busy.
    keys.setAttribute("aria-busy", String(isHeld));
  }
}

function announce(text, sound) {
  say(sound);
  document.getElementById("narration").textContent = text;
}

/** Of the shapes that may move, the one nearest the finger. A key press has no place. */
function nearest(numbers, { detail, clientX, clientY }) {
  if (detail === 0) return numbers[0];
  const svg = shape(numbers[0]).ownerSVGElement;
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
  const distance = (number) => Math.hypot(placeOf(number)[0] - x, placeOf(number)[1] - y);
  return numbers.reduce((best, number) => (distance(number) < distance(best) ? number : best));
}

/** Let the shape that is due to move set off from where its tapped twin is. */
function swap(due, tapped, from) {
  [from[due], from[tapped]] = [from[tapped], from[due]];
  const places = step.places[tapped];
  // A twin that is to stay slides back, which keeps the frame tidy. Any other waits where it now is.
  if (isSame(places.at(-1), from[due])) return;
  for (let done = step.done; isSame(places[done], from[due]); done++) places[done] = from[tapped];
}

function move(event) {
  const tap = step.taps[step.done];
  const from = Object.fromEntries(Object.keys(step.places).map((number) => [number, placeOf(number)]));
  const [due, tapped] = [tap.shapes[0], nearest(tap.shapes, event)];
  if (tapped !== due) swap(due, tapped, from);
  step.done++;
  sessionStorage.setItem(STORED, JSON.stringify({ name: step.name, done: step.done }));
  show();
  for (const each of shapes()) {
    const number = Number(each.dataset.shape);
    animate(each, from[number], placeOf(number), number === due);
  }
  if (!isFinished()) return announce(tap.text, tap.sound);
  const { thenText, thenSound } = mover().dataset;
  announce(`${tap.text}. ${thenText}`, `${tap.sound} ${thenSound}`);
}

/** Only the counter that is being counted is lifted. Anything else slides. */
function animate(element, from, to, isLifted) {
  if (!to || isSame(from, to) || reducedMotion.matches) return;
  if (!from) return void element.animate({ opacity: [0, 0, 1] }, GLIDE_MS);
  const at = ([x, y], scale = 1) => `translate(${x}px, ${y}px) scale(${scale})`;
  const lift = Math.min(Math.abs(to[0] - from[0]) * 0.7, 60);
  const top = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 - lift];
  const transform = isLifted ? [at(from), at(top, 1.15), at(to)] : [at(from), at(to)];
  element.animate({ transform }, { duration: GLIDE_MS, easing: "ease-in-out" });
}

function onTap(event) {
  if (!mover() || isFinished() || table.getAttribute("aria-busy") === "true") return;
  if (event.target.closest(".mover")) move(event);
  // A child who goes for the keys too soon hears again what to do.
  else if (event.target.closest(".side")) say(soundOf(side()));
}

document.addEventListener("keydown", () => (usesKeyboard = true));
document.addEventListener("pointerdown", () => (usesKeyboard = false));

onScreen("#table", (element) => {
  table = element;
  step = null;
  listen(table, "click", onTap);
  observe(table, restore, { subtree: true, childList: true, attributes: true });
  restore();
});
