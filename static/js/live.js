// Keeps a page in step with other devices. It fires these on <body>, and they bubble:
//   table-changed {version}, lobby-changed, pause-changed {paused}, connection-changed {open}

// The server speaks every ten seconds, so a longer silence is a connection that has died unseen.
const SILENCE_MS = 25000;
const LONGEST_RETRY_MS = 5000;

const settings = document.getElementById("live").dataset;
const pause = document.getElementById("pause");

const heard = { table: Number(settings.version), lesson: -1, lobby: -1 };
let paused = false;
let connected = true;
let failures = 0;
let stream, timer, request;

function fire(name, detail = {}) {
  document.body.dispatchEvent(new CustomEvent(name, { detail, bubbles: true }));
}

function setConnected(open) {
  if (open !== connected) fire("connection-changed", { open: (connected = open) });
}

function setPaused(now) {
  if (!pause || now === paused) return;
  paused = now;
  if (!pause.showModal) pause.toggleAttribute("open", paused); // Safari before 15.4
  else if (paused) pause.showModal();
  else pause.close();
  fire("pause-changed", { paused });
}

function disconnect() {
  clearTimeout(timer);
  request?.abort();
  stream?.close();
  request = stream = null;
}

function retry() {
  disconnect();
  // One failure is routine: the server ends every stream after a few minutes.
  if (failures) setConnected(false);
  // At random, so that a school's tablets do not all come back in the same instant.
  const wait = Math.min(200 * 2 ** failures++, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
  timer = setTimeout(checkIn, wait);
}

function expectWord() {
  clearTimeout(timer);
  timer = setTimeout(retry, SILENCE_MS);
}

// Ask what the lesson wants of this screen, and start listening if it is not already.
async function checkIn() {
  request?.abort();
  const { signal } = (request = new AbortController());
  expectWord();
  try {
    const response = await fetch(settings.checkIn, {
      method: "POST",
      headers: { "X-CSRFToken": settings.csrf },
      redirect: "manual",
      signal,
    });
    // Signed out, or someone else has signed in: this page is no longer theirs.
    if (response.type === "opaqueredirect" || [403, 404].includes(response.status)) {
      disconnect();
      // Not on a page that never got in, which would then load itself for ever.
      if (heard.lesson >= 0) location.assign("/");
      return;
    }
    const lesson = await response.json();
    heard.lesson = Math.max(heard.lesson, lesson.lesson ?? 0);
    if (lesson.go) return location.assign(lesson.go);
    setPaused(Boolean(lesson.paused));
    stream ??= Object.assign(new EventSource(lesson.stream), { onmessage: hear, onerror: retry });
  } catch {
    if (!signal.aborted) retry();
  }
}

function hear({ data }) {
  failures = 0;
  setConnected(true);
  expectWord();
  const counters = JSON.parse(data);
  const rose = (name) => {
    if (!(counters[name] > heard[name])) return false;
    heard[name] = counters[name];
    return true;
  };
  if (rose("table")) fire("table-changed", { version: heard.table });
  if (rose("lobby")) fire("lobby-changed");
  if (rose("lesson")) checkIn();
}

// A browser allows six connections to a host, so a tab that nobody is looking at gives its own up.
function follow() {
  disconnect();
  if (!document.hidden) checkIn();
}

document.addEventListener("visibilitychange", follow);
addEventListener("online", follow);
addEventListener("pagehide", disconnect);
addEventListener("pageshow", (event) => event.persisted && follow());
// Escape must not end the teacher's pause, and no key may reach the page behind it.
pause?.addEventListener("close", () => paused && !pause.open && pause.showModal());
pause?.addEventListener("cancel", (event) => event.preventDefault());
addEventListener("keydown", (event) => paused && event.stopImmediatePropagation(), true);
follow();
