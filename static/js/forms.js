// A form asks its `data-confirm` question first, and is sent once however often it is clicked.

// Someone who has stopped a slow page from loading can send its form again after this long.
const HOLD_MS = 10000;

const sentAt = new Map();
const isRecent = (time) => performance.now() - time < HOLD_MS;

/** Whether a form is on its way. Going to any other address now would cancel it. */
export const isSending = () => [...sentAt.values()].some(isRecent);

addEventListener("submit", (event) => {
  const form = event.target;
  const method = event.submitter?.getAttribute("formmethod") ?? form.getAttribute("method");
  if (event.defaultPrevented || method !== "post") return;
  const isRepeat = isRecent(sentAt.get(form) ?? -Infinity);
  const question = form.dataset.confirm;
  if (isRepeat || (question && !confirm(question))) event.preventDefault();
  else sentAt.set(form, performance.now());
});

// After Sign out, a background request may hear first that the session has ended.
addEventListener("htmx:beforeOnLoad", (event) => {
  if (isSending() && event.detail.xhr.getResponseHeader("HX-Redirect")) event.preventDefault();
});

// The back button can bring the page back as it was left.
addEventListener("pageshow", () => sentAt.clear());
