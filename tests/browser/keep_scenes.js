// Keeps the fullest scene of each shape that the table shows, slides included, for looking at later.
window.scenesKept = {};
new MutationObserver(() => {
  const scene = document.getElementById("scene");
  if (!scene || window.isLookingBack || document.readyState === "loading") return;
  const parts = [...scene.querySelectorAll(".side, .row, .keys .key")].map((part) => part.className.replace(/seat-\d|pressed/, ""));
  const shape = [scene.className, ...parts].join();
  if (scene.outerHTML.length > (window.scenesKept[shape]?.length ?? 0)) window.scenesKept[shape] = scene.outerHTML;
}).observe(document, { subtree: true, childList: true });
