// What is wrong with the layout of a staff page. Only the tables that `mayScroll` selects may scroll.
(mayScroll) => {
  const faults = [];
  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push(`The page is ${page.scrollWidth} px wide.`);

  for (const box of document.querySelectorAll("main *:not(select, input, textarea, .visually-hidden, .table-frame *)")) {
    const isCut = box.scrollWidth > box.clientWidth + 1 && getComputedStyle(box).overflowX !== "visible";
    if (isCut && !box.querySelector(mayScroll)) faults.push(`.${box.className} is cut off.`);
  }

  for (const { firstChild: name } of document.querySelectorAll("main bdi")) {
    for (const word of name?.data?.matchAll(/[^\s-]+/g) ?? []) {
      const range = new Range();
      range.setStart(name, word.index);
      range.setEnd(name, word.index + word[0].length);
      if (range.getClientRects().length > 1) faults.push(`${word[0]} is broken.`);
    }
  }

  const table = document.querySelector(".table-frame");
  if (table && innerWidth > innerHeight && table.getBoundingClientRect().bottom > innerHeight) {
    faults.push("The table goes below the window.");
  }
  return faults;
}
