from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularAPIView

import dashboards.api.urls
import dashboards.sequences.urls
import games.urls
import tutoring.urls
from flipsum import views
from flipsum.serving import refusals

api: list[URLPattern | URLResolver] = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    *games.urls.api_urlpatterns,
    *tutoring.urls.api_urlpatterns,
    *dashboards.sequences.urls.api_urlpatterns,
    *dashboards.api.urls.api_urlpatterns,
]

urlpatterns = [
    # First, as moves are most of the requests.
    path("", include("games.urls")),
    path("api/v1/", include((api, "api"))),
    path("", views.start, name="start"),
    path("health/", views.health, name="health"),
    path("old-browser/", views.old_browser, name="old-browser"),
    path("status/", views.status, name="status"),
    path("", include("school.urls")),
    path("", include("tutoring.urls")),
    path("", include("dashboards.urls")),
    path("lobby/", include("tutoring.lobby.urls")),
    path("live/", include("games.live.urls")),
]

handler400 = refusals.bad_request
handler404 = refusals.not_found
handler500 = views.server_error
if settings.OIDC_PROVIDER:
    urlpatterns.append(path("oidc/", include("school.sign_in.oidc")))
