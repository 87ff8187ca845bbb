// Keeps the live lesson's choices in the page's address, and in the link to the other page that has them.

const form = document.getElementById("setting-field").closest("form");

function keep() {
  const address = new URL(location);
  for (const name of ["game", "setting", "minutes"]) {
    const { value } = form.elements[name];
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  history.replaceState(null, "", address);
  form.querySelector("[data-keeps-choices]").search = address.search;
}

form.addEventListener("change", keep);
keep();
