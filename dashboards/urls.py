from django.urls import URLPattern, URLResolver, include, path

from dashboards.overview import views as overview

app_name = "dashboards"
urlpatterns: list[URLPattern | URLResolver] = [
    path("classes/", overview.classes, name="classes"),
    path("classes/<int:pk>/", overview.overview, name="class"),
    path("", include("dashboards.sequences.urls")),
    path("classes/<int:pk>/live/", include("dashboards.live.urls")),
]
