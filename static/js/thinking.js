// Times a child's thinking: from when the keys are usable and the question has been spoken, until
// the answer is tapped in. An interrupted question gets no time, which is better than a wrong one.

import { listen, onScreen } from "./screen.js";
import { whenQuiet } from "./speech.js";

// For an answer that came before the speech had ended.
const LEAST_MS = 200;
// Finding each further figure on the pad is not thinking. A longer gap before it is.
const FIGURE_MS = 1000;
// Nobody thinks for this long.
const MOST_MS = 10 * 60 * 1000;
const LAST_ASKED = "last asked";

let table, asked;
// When thinking began, and when the first and the latest figures were typed. Null if untimed.
let clock = null;

/** The keys of `scene` have become usable. */
export function startClock(scene) {
  const { asking, version } = scene.dataset;
  const name = `${table.dataset.url} ${asking || `at ${version}`}`;
  if (name === asked) return;
  asked = name;
  const wasSeen = sessionStorage.getItem(LAST_ASKED) === name;
  if (asking) sessionStorage.setItem(LAST_ASKED, name);
  const isCovered = document.hidden || document.querySelector("dialog[open]");
  const mine = (clock = wasSeen || isCovered ? null : {});
  if (mine) whenQuiet().then(() => (mine.began = performance.now()));
}

export function discardClock() {
  clock = null;
}

/** The seconds to send with the answer, or "". `figures` is its length, if it was typed. */
export function stopClock(figures = 0) {
  const stopped = clock;
  clock = null;
  if (!stopped) return "";
  const { began = Infinity, first, latest } = stopped;
  const ended = figures && latest ? Math.max(first, latest - (figures - 1) * FIGURE_MS) : performance.now();
  const taken = Math.max(ended - began, LEAST_MS);
  return taken > MOST_MS ? "" : (taken / 1000).toFixed(2);
}

function noteFigure() {
  if (!clock) return;
  clock.latest = performance.now();
  clock.first ??= clock.latest;
}

onScreen("#table", (element) => {
  table = element;
  asked = clock = null;
  listen(document, "pad-typed", noteFigure);
  listen(document, "click", ({ target }) => target.closest("[data-repeat], [data-mute], [data-opens]") && discardClock());
  listen(document, "visibilitychange", discardClock);
  listen(document, "pause-changed", discardClock);
});
