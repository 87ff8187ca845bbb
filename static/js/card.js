// Signs in with the secret in a card's address, and leaves no page in the history that holds it.

const form = document.getElementById("card");
form.elements.secret.value = location.hash.slice(1);
history.replaceState(null, "", location.pathname);
if (form.elements.secret.value) form.submit();
else location.replace("/");

addEventListener("pageshow", (event) => event.persisted && location.replace("/"));
