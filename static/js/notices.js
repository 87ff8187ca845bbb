// Tells a child, in pictures and speech, when another child at their table goes or comes back.

import { onScreen, pause } from "./screen.js";
import { say, soundOf, whenQuiet } from "./speech.js";

const SHOWN_MS = 8000;
// A clip that is slow to arrive must not hold the game up.
const MAX_SPEECH_MS = 5000;

let list;
// Each seat's last state, and the notice that shows it.
const known = new Map();

onScreen("#live", () => {
  list = document.getElementById("notices");
  known.clear();
});

function isNews(state, before) {
  if (state === "here") return before === "away";
  // Someone who left before this page opened has been a robot all along.
  return state !== "left" || before !== undefined;
}

/** Show what has changed among the `seats` of a check-in. Resolves once it has been said. */
export async function showNotices(seats) {
  const sounds = [];
  for (const [seat, { notice }] of known) if (!(seat in seats)) notice?.remove();
  for (const [seat, { state, html }] of Object.entries(seats)) {
    const before = known.get(seat);
    if (state === before?.state) continue;
    before?.notice?.remove();
    let notice;
    if (isNews(state, before?.state)) {
      list.insertAdjacentHTML("beforeend", html);
      notice = list.lastElementChild;
      sounds.push(soundOf(notice));
      if (state !== "awaited") pause(SHOWN_MS).then(() => notice.remove());
    }
    known.set(seat, { state, notice });
  }
  if (!sounds.length) return;
  say(sounds.join(" "));
  await Promise.race([whenQuiet(), pause(MAX_SPEECH_MS)]);
}
