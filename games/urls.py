from django.urls import path

from games import api

api_urlpatterns = [
    path("matches/<uuid:match_id>/", api.MatchApi.as_view(), name="match"),
    path("matches/<uuid:match_id>/moves/", api.MovesApi.as_view(), name="moves"),
    path("matches/<uuid:match_id>/hints/", api.HintsApi.as_view(), name="hints"),
    path("matches/<uuid:match_id>/record/", api.RecordApi.as_view(), name="record"),
]
