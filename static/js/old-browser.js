// Sends a browser that cannot run the games to a page that says so. It must stay ES5.
(function () {
  var canPlay =
    window.CSS && CSS.supports && CSS.supports("selector(:has(a))") && CSS.supports("height", "1dvh") &&
    window.HTMLDialogElement && window.SubmitEvent && window.ResizeObserver && [].at;
  if (!canPlay) location.replace(document.getElementById("old-browser").getAttribute("data-page"));
})();
