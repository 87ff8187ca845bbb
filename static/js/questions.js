// What a child can do on the felt while a question is asked. None of it is sent anywhere.

import { listen, observe, onScreen, pause } from "./screen.js";
import { whenQuiet } from "./speech.js";

// Long enough to take a pattern in, and too short to count it one dot at a time.
const GLANCE_MS = 2000;
// The dots are first shown once the question has been heard, or has had time to be read.
const BEFORE_GLANCE = { least: 700, most: 4000 };

let table;
let glances = 0;

async function glance(wait) {
  const mine = ++glances;
  const card = table.querySelector(".glance");
  if (!card) return;
  await wait;
  if (mine !== glances) return;
  card.classList.add("open");
  await pause(GLANCE_MS);
  if (mine === glances) card.classList.remove("open");
}

const heard = () => Promise.race([pause(BEFORE_GLANCE.least).then(whenQuiet), pause(BEFORE_GLANCE.most)]);

function whenKeysChange() {
  if (table.getAttribute("aria-busy") === "false") glance(heard());
  else glances++;
}

/** A second tap leaves a thing counted, until all are: then the child is counting again. */
function count(thing) {
  const things = [...thing.parentElement.children];
  const isCounted = (each) => each.getAttribute("aria-pressed") === "true";
  const isLast = thing.matches(".last");
  if (!isLast && things.every(isCounted)) things.forEach((each) => each.setAttribute("aria-pressed", "false"));
  things.forEach((each) => each.classList.toggle("last", each === thing));
  thing.setAttribute("aria-pressed", "true");
}

function tap({ target }) {
  const control = target.closest(".glance, button.thing, [data-same-as]");
  if (!control) return;
  if (control.matches(".glance")) glance();
  else if (control.matches(".thing")) count(control);
  else table.querySelector(`.key.one-of[data-value="${control.dataset.sameAs}"]`)?.click();
}

onScreen("#table", (element) => {
  table = element;
  listen(table, "click", tap);
  observe(table, whenKeysChange, { attributeFilter: ["aria-busy"] });
  whenKeysChange();
});
