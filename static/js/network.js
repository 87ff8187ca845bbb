// Requests over a school's wireless network, and the notice that shows while they fail.

import { onScreen } from "./screen.js";
import { prepare, say, soundOf } from "./speech.js";

const SLOW_MS = 2000;
const WAITS = [300, 1000, 2000, 3000];

// What is failing now: requests, or the stream of other devices' moves.
const failing = new Set();

export const notice = () => document.getElementById("reconnecting");

export function report(source, isOn) {
  failing[isOn ? "add" : "delete"](source);
  if (!notice()) return;
  const wasHidden = notice().hidden;
  notice().hidden = failing.size === 0;
  if (wasHidden && failing.size) say(soundOf(notice()));
}

// Its words are needed just when they cannot be fetched.
onScreen("#reconnecting", prepare);

function timeout(milliseconds) {
  if (AbortSignal.timeout) return AbortSignal.timeout(milliseconds);
  // Safari before 16.
  const timer = new AbortController();
  setTimeout(() => timer.abort(), milliseconds);
  return timer.signal;
}

/** The reply and its text, or null if the whole of it has not come in time. */
export async function fetchWithin(milliseconds, url, { signal, ...options }) {
  const request = new AbortController();
  const stop = () => request.abort();
  const causes = [signal, timeout(milliseconds)];
  for (const cause of causes) cause.addEventListener("abort", stop);
  try {
    const reply = await fetch(url, { ...options, signal: request.signal });
    return { reply, text: await reply.text() };
  } catch {
    return null;
  } finally {
    for (const cause of causes) cause.removeEventListener("abort", stop);
  }
}

/** Call `attempt` until it gives something other than null. Never settles once `signal` aborts. */
export async function retry(attempt, signal) {
  const source = Symbol();
  const slow = timeout(SLOW_MS);
  const show = () => report(source, true);
  function hide() {
    slow.removeEventListener("abort", show);
    signal.removeEventListener("abort", hide);
    report(source, false);
  }
  slow.addEventListener("abort", show);
  signal.addEventListener("abort", hide);
  for (let tries = 0; !signal.aborted; tries++) {
    const result = await attempt();
    if (signal.aborted) break;
    if (result !== null) {
      hide();
      // In case the network was down when the screen first asked.
      if (tries && notice()) prepare(notice());
      return result;
    }
    show();
    await new Promise((done) => setTimeout(done, WAITS[Math.min(tries, WAITS.length - 1)]));
  }
  return new Promise(() => {});
}
