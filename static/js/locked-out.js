// Brings the pictures back once the wait is over, or a teacher has lifted it.

const ASK_MS = 3000;

async function ask() {
  const reply = await fetch(location.pathname, { signal: AbortSignal.timeout?.(3 * ASK_MS) });
  if (reply.status >= 500) return;
  const wait = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("wait");
  if (wait) document.getElementById("wait").textContent = wait.textContent;
  else location.replace(location.pathname);
}

async function keepAsking() {
  // Asking for this page signs out whoever is signed in, who may be playing in another tab.
  if (!document.hidden) await ask().catch(() => {});
  setTimeout(keepAsking, ASK_MS);
}

setTimeout(keepAsking, ASK_MS);
