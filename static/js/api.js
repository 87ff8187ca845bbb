// The API's reading page.

const page = document.getElementById("api");

SwaggerUIBundle({
  domNode: page,
  url: page.dataset.schema,
  // Its validator is on another host.
  validatorUrl: null,
  // So that "Try it out" works with the site's own sign-in.
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = page.dataset.csrf;
    return request;
  },
});
