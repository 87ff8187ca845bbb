// A board that has stopped updating must not pass for a calm class.
document.body.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) document.getElementById("out-of-touch").hidden = true;
});
for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.body.addEventListener(failure, () => {
    document.getElementById("out-of-touch").hidden = false;
  });
}
