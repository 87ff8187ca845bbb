// Measures the boxes that the table's pieces are sized from, in hundredths as container units are.
// Safari 15 has no such units, and WebKit zooms twice any text that is sized in them, or in vw.

// Outer boxes come first.
const BOXES = { table: ".table-frame", spots: ".spots", strategy: ".strategy-board", question: ".question-board" };

function measure() {
  const { style } = document.documentElement;
  for (const [name, selector] of Object.entries(BOXES)) {
    const box = document.querySelector(selector)?.getBoundingClientRect();
    if (!box?.width) continue;
    style.setProperty(`--${name}-w`, `${box.width / 100}px`);
    style.setProperty(`--${name}-h`, `${box.height / 100}px`);
  }
}

new MutationObserver(measure).observe(document.body, { subtree: true, childList: true, attributeFilter: ["class", "hidden"] });
// After a turn of the tablet, the window's new size may come later than its event.
new ResizeObserver(() => requestAnimationFrame(measure)).observe(document.body);
addEventListener("resize", measure);
measure();
