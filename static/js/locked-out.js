// Brings the pictures back once the wait is over, or a teacher has lifted it.

import { visit } from "./navigation.js";
import { fetchWithin } from "./network.js";
import { onScreen, pause, screenSignal, whileHere } from "./screen.js";

const ASK_MS = 3000;

async function ask(wait) {
  const answer = await whileHere(fetchWithin(3 * ASK_MS, location.pathname, { signal: screenSignal() }));
  if (!answer || answer.reply.status >= 500) return;
  const now = new DOMParser().parseFromString(answer.text, "text/html").getElementById("wait");
  if (now) wait.textContent = now.textContent;
  else visit(location.pathname, { replaces: true });
}

onScreen("#wait", async (wait) => {
  for (;;) {
    await pause(ASK_MS);
    // Asking for this page signs out whoever is signed in, who may be playing in another tab.
    if (!document.hidden) await ask(wait);
  }
});
