// The life of one screen. A child's sitting is one document, so a script runs once and sets each
// screen up in `onScreen`. What it starts through this file stops when that screen goes.

const starters = [];
let life = new AbortController();

/** Whether this page is part of a child's sitting. Any other has one screen, until it is left. */
export const isInSitting = () => "sitting" in document.body.dataset;

/** Call `start` with the element that matches `selector`, on every screen that has one. */
export function onScreen(selector, start) {
  starters.push({ selector, start });
}

export function beginScreen() {
  life = new AbortController();
  for (const { selector, start } of starters) {
    const element = document.querySelector(selector);
    if (element) start(element);
  }
}

export const endScreen = () => life.abort();
export const screenSignal = () => life.signal;
export const onEnd = (act) => life.signal.addEventListener("abort", act);

export function listen(target, type, act, options = {}) {
  target.addEventListener(type, act, { ...options, signal: life.signal });
}

export function observe(element, act, options) {
  const observer = new MutationObserver(act);
  observer.observe(element, options);
  onEnd(() => observer.disconnect());
}

/** `setTimeout`, for this screen only. */
export function later(act, milliseconds) {
  const { signal } = life;
  return setTimeout(() => signal.aborted || act(), milliseconds);
}

// These two never settle once the screen has gone, so the code that awaits them goes no further.

export const pause = (milliseconds) => new Promise((done) => later(done, milliseconds));

export function whileHere(promise) {
  const { signal } = life;
  return promise.finally(() => signal.aborted && new Promise(() => {}));
}

// By now every script of the page has run.
document.addEventListener("DOMContentLoaded", beginScreen);
