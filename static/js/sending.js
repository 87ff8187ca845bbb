// The table's requests. A tap is kept until it has been answered.

import { reload } from "./navigation.js";
import { fetchWithin, notice, report, retry } from "./network.js";
import { listen, onEnd, onScreen, screenSignal } from "./screen.js";

const TIMEOUT = 8000;
// These come with scenes to play. A stale or refused move's show the table as it really stands.
const ANSWERED = [200, 204, 400, 409];

let table;

const unanswered = () => `unanswered ${table.dataset.url}`;

onScreen("#table", (element) => {
  table = element;
  if (!("hasOtherDevices" in table.dataset)) return;
  listen(document, "connection-changed", ({ detail }) => report("stream", !detail.open));
  onEnd(() => report("stream", false));
});

async function tryOnce(path, fields, signal) {
  const post = { method: "POST", body: new URLSearchParams(fields), headers: { "X-CSRFToken": table.dataset.csrf } };
  const answer = await fetchWithin(TIMEOUT, table.dataset.url + path, { ...(fields && post), signal });
  if (signal.aborted) return null;
  const { status, redirected } = answer?.reply ?? {};
  if (redirected || status === 403 || status === 404) {
    // Signed out, or the seat has gone: the page itself will say which.
    sessionStorage.removeItem(unanswered());
    reload();
    return new Promise(() => {});
  }
  notice().classList.toggle("refused", status === 503);
  return ANSWERED.includes(status) ? answer.text : null;
}

/** The scenes that answer a request, however many tries that takes. */
export async function request(path, fields) {
  const signal = screenSignal();
  const template = document.createElement("template");
  template.innerHTML = await retry(() => tryOnce(path, fields, signal), signal);
  return [...template.content.children];
}

/** The key is made of the move itself, so any way of sending a move twice sends the same key. */
export async function sendMove({ seat, version, verb, value = "", seconds = "" }) {
  const move = { seat, version, verb, value, seconds, key: `tap ${version} ${verb} ${value}` };
  sessionStorage.setItem(unanswered(), JSON.stringify(move));
  const scenes = await request("moves/", move);
  sessionStorage.removeItem(unanswered());
  return scenes;
}

/** A move that was on its way when this table was last left. */
export const unansweredMove = () => JSON.parse(sessionStorage.getItem(unanswered()));
