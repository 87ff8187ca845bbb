// Puts scenes back on the table, each side of each panel in turn, and lists what does not fit.
async ({ scenes, cardSize, keySize }) => {
  window.isLookingBack = true;
  // At this scale a cell of a ten-frame is about ten pixels wide.
  const minScaleOf = (picture) => (picture.matches(".strategy-picture") ? 0.12 : 0.4);
  const faults = new Set();
  const shown = (query) => [...document.querySelectorAll(query)].filter((each) => each.getClientRects().length);
  const box = (each) => each.getBoundingClientRect();
  const holds = (outer, inner) =>
    inner.left >= outer.left - 1 && inner.right <= outer.right + 1 && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
  const overlap = (a, b) => a.left < b.right - 2 && b.left < a.right - 2 && a.top < b.bottom - 2 && b.top < a.bottom - 2;
  // A hint's picture may lie on cards that cannot be tapped.
  const isCovered = (control, top) => !control.contains(top) && !(control.ariaDisabled === "true" && top?.closest(".hint-sheet"));

  function check() {
    const fault = (what, each) => faults.add(`${what}: ${each.ariaLabel ?? each.className} at "${shown(".line")[0].innerText}"`);
    const page = document.documentElement;
    // Under zoom, the two are rounded apart.
    if (page.scrollWidth > innerWidth + 1 || page.scrollHeight > innerHeight + 1) fault("scrolls", page);
    for (const control of shown(".table .key, .table button.card:not(.mood-end *)")) {
      if (getComputedStyle(control).pointerEvents === "none") continue;
      const { x, y, width, height } = box(control);
      if (!holds(new DOMRect(0, 0, innerWidth, innerHeight), box(control))) fault("off the screen", control);
      else if (isCovered(control, document.elementFromPoint(x + width / 2, y + height / 2))) fault("covered", control);
      if (Math.min(width, height) < (control.matches(".card") ? cardSize : keySize) - 0.1) fault(`only ${Math.min(width, height).toFixed()} px`, control);
    }
    const parts = shown(".side :is(.speaker, .line, .row > *, .fact-picture, .key)").filter((each) => getComputedStyle(each).visibility === "visible");
    for (const [index, part] of parts.entries()) {
      if (!holds(box(document.getElementById("panel")), box(part))) fault("spills", part);
      if (parts.slice(index + 1).some((other) => overlap(box(part), box(other)))) fault("overlaps", part);
      if (part.matches(".fact-picture") && part.getScreenCTM().a < minScaleOf(part)) fault("squashed", part);
    }
    for (const label of shown(".side .key > span")) {
      if (!holds(box(label.parentElement), box(label)) || label.scrollWidth > label.clientWidth + 1) fault("too long for its key", label.parentElement);
    }
    for (const part of shown(".player > :not(.slate), .slate .open")) if (!holds(box(part.parentElement), box(part))) fault("spills", part);
  }

  for (const html of scenes) {
    document.getElementById("scene").outerHTML = html;
    const sides = [...document.querySelectorAll(".side")];
    for (const side of sides) {
      for (const each of sides) each.hidden = each !== side;
      // The table measures itself once the script that changed it has paused.
      await null;
      check();
    }
  }
  return [...faults];
}
