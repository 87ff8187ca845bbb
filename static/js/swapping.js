// Puts a fetched page in the place of the screen on show.

import { beginScreen, endScreen } from "./screen.js";

const SHEETS = 'link[rel="stylesheet"]';

const address = (element, name) => new URL(element.getAttribute(name), location).href;
const scriptsRun = new Set([...document.scripts].map(({ src }) => src));

function load(element) {
  return new Promise((done, fail) => {
    element.addEventListener("load", done);
    element.addEventListener("error", fail);
    document.head.append(element);
  });
}

/** In the page's order, since a script may need the one before it. */
function runScripts(page) {
  return [...page.querySelectorAll("script[src]")].map(async (script) => {
    script.remove();
    const src = address(script, "src");
    if (scriptsRun.has(src)) return;
    await load(Object.assign(document.createElement("script"), { src, type: script.type, async: false }));
    scriptsRun.add(src);
  });
}

/** The page's style sheets, in its order. Those that are new do not apply yet. */
function sheetsFor(page) {
  const present = document.head.querySelectorAll(`${SHEETS}:not([media])`);
  let isKept = true;
  return [...page.querySelectorAll(SHEETS)].map((link, index) => {
    link.remove();
    const href = address(link, "href");
    isKept &&= present[index]?.href === href;
    if (isKept) return present[index];
    return Object.assign(document.createElement("link"), { rel: "stylesheet", href, media: "not all" });
  });
}

function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) to.removeAttribute(name);
  for (const { name, value } of from.attributes) to.setAttribute(name, value);
}

/** So that a screen reader says where it is, and Tab starts from there. */
function focusHeading() {
  const heading = document.querySelector("h1");
  if (!heading || document.activeElement !== document.body) return;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}

/** Fetch all that `page` needs. Resolves to a function that shows it in one step. */
export async function getReady(page) {
  const sheets = sheetsFor(page);
  await Promise.all([...sheets.filter((sheet) => !sheet.isConnected).map(load), ...runScripts(page)]);
  return () => {
    endScreen();
    for (const sheet of document.head.querySelectorAll(SHEETS)) {
      if (sheets.includes(sheet)) sheet.removeAttribute("media");
      else sheet.remove();
    }
    copyAttributes(page.documentElement, document.documentElement);
    copyAttributes(page.body, document.body);
    document.title = page.title;
    htmx.swap(document.body, page.body.outerHTML, { swapStyle: "innerHTML", settleDelay: 0 });
    scrollTo(0, 0);
    focusHeading();
    beginScreen();
  };
}
