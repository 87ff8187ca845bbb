// The live board: changes only the parts that differ, and says so when it cannot be trusted.

// A request that has had no reply for this long is reported, though it may yet get one.
const SLOW_MS = 4000;

const byId = (id) => document.getElementById(id);
const board = byId("board");
let slowTimer = null;
// The last button pressed and its address, until the site confirms it.
let pressed = null;

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap: (style, target, fragment) => style === "morph" && Idiomorph.morph(target, fragment.firstElementChild),
});

function showProblem(problem) {
  clearTimeout(slowTimer);
  slowTimer = null;
  for (const id of ["unreachable", "class-lost", "signed-out"]) byId(id).hidden = id !== problem;
  // On the parent, since the board's own attributes are replaced.
  board.parentElement.dataset.problem = problem ?? "";
  byId("unconfirmed").hidden = !pressed || ["class-lost", "signed-out"].includes(problem);
}

board.addEventListener("htmx:beforeRequest", ({ target }) => {
  if (target !== board) {
    pressed = { id: target.id, url: target.getAttribute("hx-post") };
    byId("unconfirmed-action").textContent = target.textContent;
    byId("unconfirmed").hidden = true;
  }
  slowTimer ??= setTimeout(showProblem, SLOW_MS, "unreachable");
});

board.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr } = event.detail;
  const isRefresh = event.target === board;
  if (xhr.getResponseHeader("HX-Redirect")) {
    event.preventDefault();
    showProblem("signed-out");
  } else if (xhr.status < 400) {
    if (!isRefresh) pressed = null;
    showProblem(null);
  } else if (isRefresh) showProblem(xhr.status === 404 ? "class-lost" : "unreachable");
  else showProblem(null);
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  board.addEventListener(failure, () => showProblem("unreachable"));
}

// A press whose reply was lost may have worked, and then its button changes or goes.
board.addEventListener("htmx:afterSwap", () => {
  const button = pressed && byId(pressed.id);
  if (button && !button.disabled && button.getAttribute("hx-post") === pressed.url) return;
  pressed = null;
  byId("unconfirmed").hidden = true;
});

// Pause turns into Resume at once, so a double click would undo itself.
board.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
