from django.urls import path

from dashboards.live import views

urlpatterns = [
    path("", views.lesson, name="live"),
    path("board/", views.board, name="live-board"),
    path("seats/", views.seats, name="live-seats"),
    path("pause/", views.pause, name="live-pause"),
    path("resume/", views.resume, name="live-resume"),
    path("stop/", views.stop, name="live-stop"),
    path("stop/<uuid:match_id>/", views.stop, name="live-stop"),
]
