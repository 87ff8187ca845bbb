// A form asks its `data-confirm` question first, and is sent once however often it is clicked.

// Someone who has stopped a slow page from loading can send its form again after this long.
const HOLD_MS = 10000;

const sentAt = new Map();

addEventListener("submit", (event) => {
  const form = event.target;
  const method = event.submitter?.getAttribute("formmethod") ?? form.getAttribute("method");
  if (event.defaultPrevented || method !== "post") return;
  const isRepeat = performance.now() - (sentAt.get(form) ?? -Infinity) < HOLD_MS;
  const question = form.dataset.confirm;
  if (isRepeat || (question && !confirm(question))) event.preventDefault();
  else sentAt.set(form, performance.now());
});

// The back button can bring the page back as it was left.
addEventListener("pageshow", () => sentAt.clear());
