// Drops a bounced tap before any other script sees it, on the table and on the pages either side.

// A second tap this soon and this near is the same finger again, whatever now lies under it.
const BOUNCE = { milliseconds: 600, pixels: 40 };
const STORED = "last tap";
// These do something that a second tap must not repeat.
const ACTS_ONCE = "[data-verb], [data-action], .done, a";

// A page that asks before a game is lost is guarded as the table is.
const isGuarded = () => document.querySelector("#table, [data-guards-taps]") !== null;
let last = null;

function keep(tap, milliseconds) {
  last = tap;
  setTimeout(() => last === tap && (last = null), milliseconds);
}

const isTyping = ({ control }) => Boolean(control?.matches("[data-digit], [data-erase]"));

function isBounce(tap) {
  if (!last || !(tap.isTable || last.isTable)) return false;
  if (Math.hypot(tap.x - last.x, tap.y - last.y) >= BOUNCE.pixels) return false;
  // A child may type 11 quickly, and a phone's keys are close together.
  if (isTyping(last) && tap.control?.closest(".pad")) return false;
  // A new scene reuses elements, so the label must be the same too.
  return !(tap.control === last.control && tap.label === last.label) || tap.control?.matches(ACTS_ONCE);
}

function check(event) {
  // A click made by the keyboard has no place.
  if (event.detail === 0) return;
  const control = event.target.closest("a, button, label");
  const place = { x: event.clientX, y: event.clientY, isTable: isGuarded() };
  const tap = { ...place, control, label: control?.getAttribute("aria-label") ?? control?.textContent };
  const bounced = isBounce(tap);
  if (bounced) {
    event.preventDefault();
    event.stopImmediatePropagation();
    // However long one child goes on tapping, they do not take the tablet for the next.
    if (!document.querySelector("#scene:is(.mood-thanks, .mood-hand-over)")) return;
  }
  keep(tap, BOUNCE.milliseconds);
  sessionStorage.setItem(STORED, JSON.stringify({ ...place, at: Date.now() }));
}

addEventListener("click", check, { capture: true });
// A key that is held down is one tap too.
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && isGuarded() && event.preventDefault());

// The tap that opened this document.
const earlier = JSON.parse(sessionStorage.getItem(STORED));
const age = earlier ? Date.now() - earlier.at : Infinity;
if (age >= 0 && age < BOUNCE.milliseconds) keep(earlier, BOUNCE.milliseconds - age);
