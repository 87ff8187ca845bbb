// Keeps a page in step with other devices. It fires these on <body>, and they bubble:
//   table-changed {version}, seats-changed, lobby-changed, pause-changed {paused, maxSeconds},
//   connection-changed {open}

import { isSending } from "./forms.js";
import { visit } from "./navigation.js";
import { showNotices } from "./notices.js";
import { later, listen, onEnd, onScreen, whileHere } from "./screen.js";

// The server speaks every ten seconds, so a longer silence is a connection that has died unseen.
const SILENCE_MS = 25000;
const MAX_RETRY_MS = 5000;
// A screen that closes sends no word, so a quiet table asks where its other children are.
const QUIET_TABLE_MS = 30000;
const WHILE_WAITING_MS = 3000;

let settings, pause, heard, paused, connected, failures, computers;
// The child has not just come back to this screen, nor the screen to the network.
let isRoutine;
// The state of each child who is at this table on another device.
let others;
// The table waits for this, so that it does not talk over a notice.
let announcing;
let stream, timer, seatsTimer, request;

function fire(name, detail = {}) {
  document.body.dispatchEvent(new CustomEvent(name, { detail, bubbles: true }));
}

function setConnected(open) {
  if (open !== connected) fire("connection-changed", { open: (connected = open) });
}

function setPaused(now) {
  if (!pause || now === paused) return;
  paused = now;
  if (paused) pause.showModal();
  else pause.close();
  fire("pause-changed", { paused, maxSeconds: Number(settings.maxPauseSeconds) });
}

function setSeats({ notices = {}, computers: now }) {
  others = Object.values(notices).map(({ state }) => state);
  const announced = showNotices(notices);
  announcing = announcing.then(() => announced);
  if (now && now.join(" ") !== computers) {
    computers = now.join(" ");
    announcing.then(() => fire("seats-changed"));
  }
  watchSeats();
}

function watchSeats() {
  clearTimeout(seatsTimer);
  if (paused) return;
  if (others.includes("awaited")) seatsTimer = later(checkIn, WHILE_WAITING_MS);
  else if (others.includes("here")) seatsTimer = later(checkIn, QUIET_TABLE_MS);
}

function disconnect() {
  clearTimeout(timer);
  clearTimeout(seatsTimer);
  request?.abort();
  stream?.close();
  request = stream = null;
}

function retry() {
  disconnect();
  // One failure is routine: the server ends every stream after a few minutes.
  if (failures) {
    setConnected(false);
    isRoutine = false;
  }
  // At random, so that a school's tablets do not all come back in the same instant.
  const wait = Math.min(200 * 2 ** failures++, MAX_RETRY_MS) * (0.5 + Math.random() / 2);
  timer = later(checkIn, wait);
}

function expectMessage() {
  clearTimeout(timer);
  timer = later(retry, SILENCE_MS);
}

// Ask what the lesson wants of this screen, and start listening if it is not already.
async function checkIn() {
  request?.abort();
  const { signal } = (request = new AbortController());
  expectMessage();
  try {
    const asking = fetch(settings.checkIn, {
      method: "POST",
      headers: { "X-CSRFToken": settings.csrf },
      body: new URLSearchParams(isRoutine ? { routine: 1 } : {}),
      redirect: "manual",
      signal,
    });
    const response = await whileHere(asking);
    // Signed out, or someone else has signed in: this page is no longer theirs.
    if (response.type === "opaqueredirect" || [403, 404].includes(response.status)) {
      if (isSending()) return retry();
      disconnect();
      // Not on a page that never got in, which would then load itself for ever.
      if (heard.lesson >= 0) visit("/");
      return;
    }
    const lesson = await whileHere(response.json());
    heard.lesson = Math.max(heard.lesson, lesson.lesson ?? 0);
    if (lesson.go) return void visit(lesson.go);
    isRoutine = true;
    setPaused(Boolean(lesson.paused));
    setSeats(lesson);
    stream ??= Object.assign(new EventSource(lesson.stream), { onmessage: hear, onerror: retry });
  } catch {
    if (!signal.aborted) retry();
  }
}

function hear({ data }) {
  failures = 0;
  setConnected(true);
  expectMessage();
  const counters = JSON.parse(data);
  const rose = (name) => {
    if (!(counters[name] > heard[name])) return false;
    heard[name] = counters[name];
    return true;
  };
  if (rose("lobby")) fire("lobby-changed");
  // First, so that a child hears of a change of seats before the robot's first move.
  const checked = rose("lesson") ? checkIn() : null;
  if (rose("table")) {
    watchSeats();
    Promise.resolve(checked)
      .then(() => announcing)
      .then(() => fire("table-changed", { version: heard.table }));
  }
}

// A browser allows six connections to a host, so a tab that nobody is looking at gives its own up.
function follow() {
  disconnect();
  isRoutine = false;
  if (!document.hidden) checkIn();
}

onScreen("#live", (element) => {
  settings = element.dataset;
  pause = document.getElementById("pause");
  heard = { table: Number(settings.version), lesson: -1, lobby: -1 };
  paused = false;
  connected = true;
  failures = 0;
  computers = settings.computers;
  others = [];
  announcing = Promise.resolve();

  listen(document, "visibilitychange", follow);
  listen(window, "online", follow);
  listen(window, "pagehide", disconnect);
  listen(window, "pageshow", (event) => event.persisted && follow());
  onEnd(disconnect);
  if (pause) {
    // Escape must not end the teacher's pause, and no key may reach the page behind it.
    listen(pause, "close", () => paused && !pause.open && pause.showModal());
    listen(pause, "cancel", (event) => event.preventDefault());
    listen(window, "keydown", (event) => paused && event.stopImmediatePropagation(), { capture: true });
  }
  follow();
});
