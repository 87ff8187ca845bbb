// On every signed-in page: signs an idle device out, and keeps the back button or an old tab from
// showing the last person's page.

import { clearScreen, signOut, visit } from "./navigation.js";
import { isInSitting, listen, onEnd, onScreen } from "./screen.js";

const REPORT_MS = 60000;
const LOOK_MS = 5000;

let settings, csrf, leaving;

// Kept in localStorage, so that a forgotten tab does not sign out the one in use.
const timeOf = (name) => Number(localStorage.getItem(name));
const note = (name) => localStorage.setItem(name, Date.now());
const csrfCookie = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
const post = (url) => fetch(url, { method: "POST", headers: { "X-CSRFToken": csrf }, redirect: "manual" });
const isIdle = () => Date.now() - Math.max(timeOf("touched"), timeOf("pausedUntil")) >= settings.idleSeconds * 1000;

function leaveSitting(isReplaced) {
  if (!isReplaced) return signOut({ csrfmiddlewaretoken: csrf });
  clearScreen();
  visit("/", { replaces: true });
}

function leavePage(isReplaced) {
  document.body.hidden = true;
  const leave = () => location.replace("/");
  if (isReplaced) leave();
  else post(settings.signOut).then(leave, leave);
}

function leaveIfOver() {
  // The cookie changes at each sign-in, and a scanned card signs in from a new tab.
  const isReplaced = csrfCookie() !== csrf;
  if (leaving || !(isReplaced || isIdle())) return;
  leaving = true;
  if (isInSitting()) leaveSitting(isReplaced);
  else leavePage(isReplaced);
}

function look() {
  leaveIfOver();
  const reported = timeOf("reported");
  // A report would bring the session's expiry forward again, which a pause has put off.
  if (timeOf("pausedUntil") > Date.now()) return;
  if (leaving || timeOf("touched") <= reported || Date.now() - reported < REPORT_MS) return;
  note("reported");
  post(settings.stillHere).catch(() => localStorage.removeItem("reported"));
}

function touch() {
  // Timers stop while a tablet sleeps, and the tap that wakes it may be another child's.
  leaveIfOver();
  if (!leaving) note("touched");
}

/** A paused child is not idle. A tablet may sleep through the pause's end, hence the time limit. */
function notePause({ detail }) {
  localStorage.setItem("pausedUntil", detail.paused ? Date.now() + detail.maxSeconds * 1000 : 0);
  note("touched");
}

onScreen("body[data-idle-seconds]", (body) => {
  settings = { ...body.dataset };
  csrf = csrfCookie();
  leaving = false;
  note("touched");
  localStorage.removeItem("pausedUntil");
  for (const type of ["pointerdown", "keydown", "wheel", "click"]) {
    listen(window, type, touch, { capture: true, passive: true });
  }
  listen(document, "pause-changed", notePause);
  listen(document, "visibilitychange", leaveIfOver);
  const looking = setInterval(look, LOOK_MS);
  onEnd(() => clearInterval(looking));

  // Safari keeps even a no-store page in its back-forward cache. Ask the server whose it is now.
  listen(window, "pagehide", (event) => (body.hidden = event.persisted || leaving));
  listen(window, "pageshow", (event) => event.persisted && location.reload());
});
