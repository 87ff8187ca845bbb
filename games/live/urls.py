from django.urls import path

from games.live import views

app_name = "live"
urlpatterns = [
    path("", views.check_in, name="check-in"),
    path("<uuid:match_id>/", views.check_in, name="check-in"),
]
