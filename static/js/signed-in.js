// On every signed-in page: signs an idle device out, and keeps the back button or an old tab from
// showing the last person's page.
(() => {
  const settings = document.currentScript.dataset;
  const IDLE_MS = settings.idleSeconds * 1000;
  const REPORT_MS = 60000;
  const LOOK_MS = 5000;

  // Kept in localStorage, so that a forgotten tab does not sign out the one in use.
  const timeOf = (name) => Number(localStorage.getItem(name));
  const note = (name) => localStorage.setItem(name, Date.now());
  const csrfCookie = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  const csrf = csrfCookie();
  const post = (url) => fetch(url, { method: "POST", headers: { "X-CSRFToken": csrf }, redirect: "manual" });
  let leaving = false;

  function leaveIfOver() {
    // The cookie changes at each sign-in, and a scanned card signs in from a new tab.
    const replaced = csrfCookie() !== csrf;
    if (leaving || !(replaced || Date.now() - Math.max(timeOf("touched"), timeOf("pausedUntil")) >= IDLE_MS)) return;
    leaving = document.body.hidden = true;
    const leave = () => location.replace("/");
    if (replaced) leave();
    else post(settings.signOut).then(leave, leave);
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

  // A paused child is not idle. A tablet may sleep through the pause's end, hence the time limit.
  document.addEventListener("pause-changed", ({ detail }) => {
    localStorage.setItem("pausedUntil", detail.paused ? Date.now() + detail.maxSeconds * 1000 : 0);
    note("touched");
  });

  note("touched");
  localStorage.removeItem("pausedUntil");
  for (const type of ["pointerdown", "keydown", "wheel", "click"]) {
    addEventListener(type, touch, { capture: true, passive: true });
  }
  document.addEventListener("visibilitychange", leaveIfOver);
  setInterval(look, LOOK_MS);

  // Safari keeps even a no-store page in its back-forward cache. Ask the server whose it is now.
  addEventListener("pagehide", (event) => (document.body.hidden = event.persisted || leaving));
  addEventListener("pageshow", (event) => event.persisted && location.reload());
})();
