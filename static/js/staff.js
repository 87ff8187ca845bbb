// The buttons that print a page and copy a field.

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  const button = target.closest("[data-copy]");
  if (!button) return;
  document.getElementById(button.dataset.copy).select();
  // navigator.clipboard does not exist on plain HTTP.
  if (document.execCommand("copy")) button.lastElementChild.textContent = button.dataset.done;
});
