// Follows the links and forms of a child's sitting without leaving the document, since WebKit
// silences every new document until it is tapped. No page is kept: Back asks the server again.

import { fetchWithin, notice, retry } from "./network.js";
import { endScreen, isInSitting, listen, onEnd, onScreen } from "./screen.js";
import { getReady } from "./swapping.js";

const TIMEOUT_MS = 20000;
// A proxy's replies while the site is down.
const NO_REPLY = [502, 504];
const ENTRY = { isScreen: true };

// The request for the next screen, while it is under way.
let journey = null;
let isCleared = false;

/** Take the screen away before there is another to show. */
export function clearScreen() {
  endScreen();
  isCleared = true;
  document.body.replaceChildren(notice() ?? "");
}

async function fetchPage({ url, body, signal }) {
  const answer = await fetchWithin(TIMEOUT_MS, url, { signal, ...(body && { method: "POST", body }) });
  if (!answer || NO_REPLY.includes(answer.reply.status)) return null;
  return answer;
}

/** A form that had no reply may yet have worked. It is not sent again: the screen is fetched afresh. */
async function attempt(trip) {
  const answer = await fetchPage(trip);
  const isOnce = trip.body && !trip.isSignOut;
  if (!answer && isOnce) Object.assign(trip, { url: location.href, body: null });
  const isBusy = answer?.reply.status === 503 && (!isOnce || answer.reply.redirected);
  if (isBusy && answer.reply.redirected) Object.assign(trip, { url: answer.reply.url, body: null });
  notice()?.classList.toggle("refused", isBusy);
  return isBusy ? null : answer;
}

function loadWhole(url, replaces) {
  clearScreen();
  if (replaces) location.replace(url);
  else location.assign(url);
}

async function travel(details) {
  journey?.stop.abort();
  const stop = new AbortController();
  const trip = (journey = { ...details, stop, signal: stop.signal });
  const { reply, text } = await retry(() => attempt(trip), trip.signal);
  const page = new DOMParser().parseFromString(text, "text/html");
  // The reply to a form itself, such as a refusal, cannot be asked for again.
  const hasAddress = !trip.body || reply.redirected;
  const url = hasAddress ? reply.url : location.href;
  const replaces = trip.replaces || url === location.href;
  // A page for adults, or one from a newer release than these scripts.
  const isOutside = hasAddress && page.body.dataset.sitting !== document.body.dataset.sitting;
  const show = isOutside ? null : await retry(() => getReady(page).catch(() => false), trip.signal);
  if (!show) return loadWhole(url, replaces);
  journey = null;
  isCleared = false;
  history[replaces ? "replaceState" : "pushState"](ENTRY, "", url);
  show();
}

/** Go to `url` once the site answers, so that no child meets the browser's error page. */
export async function visit(url, { replaces = false } = {}) {
  const { href } = new URL(url, location);
  if (!isInSitting()) {
    const { signal } = new AbortController();
    await retry(() => fetchWithin(TIMEOUT_MS, href, { method: "HEAD", redirect: "manual", signal }), signal);
    location[replaces ? "replace" : "assign"](href);
  } else if (!journey?.body && journey?.url !== href) travel({ url: href, replaces });
}

export const reload = () => visit(location.href, { replaces: true });

/** Nothing overtakes this, and it is sent until it is answered. */
export function signOut(fields) {
  if (journey?.isSignOut) return;
  clearScreen();
  travel({ url: document.body.dataset.signOut, body: new URLSearchParams(fields), isSignOut: true });
}

/** Post a form, unless one is on its way already. */
export function send(form, submitter = null) {
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.append(submitter.name, submitter.value);
  if (url === document.body.dataset.signOut) signOut(body);
  else if (journey?.body) return;
  else if (isInSitting()) travel({ url, body });
  else form.submit();
}

function followLink(event) {
  const link = event.target.closest("a[href]:not([target], [download])");
  const isPlain = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!link || !isPlain || link.origin !== location.origin) return;
  event.preventDefault();
  visit(link.href);
}

function sendForm(event) {
  const method = event.submitter?.getAttribute("formmethod") ?? event.target.getAttribute("method");
  if (event.defaultPrevented || method !== "post") return;
  event.preventDefault();
  send(event.target, event.submitter);
}

onScreen("body[data-sitting]", () => {
  const markEntry = () => history.replaceState(ENTRY, "");
  markEntry();
  listen(document, "click", followLink);
  listen(document, "submit", sendForm);
  // htmx's own requests, which refresh a part of the screen.
  listen(document, "htmx:replacedInHistory", markEntry);
  listen(document, "htmx:beforeSend", ({ detail }) => onEnd(() => detail.xhr.abort()));
  listen(document, "htmx:beforeOnLoad", (event) => {
    const url = event.detail.xhr.getResponseHeader("HX-Redirect");
    if (!url) return;
    event.preventDefault();
    visit(url);
  });
});

addEventListener("popstate", (event) => {
  if (!event.state?.isScreen) return;
  if (!isInSitting()) return location.reload();
  clearScreen();
  // A form that is on its way leads to the next screen.
  if (!journey?.body) travel({ url: location.href, replaces: true });
});

addEventListener("pageshow", (event) => event.persisted && isCleared && location.reload());
