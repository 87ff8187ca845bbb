from django.urls import path

from school.rosters import views

urlpatterns = [
    path("", views.start, name="import"),
    path("<uuid:pk>/", views.check, name="import-check"),
    path("<uuid:pk>/progress/", views.progress, name="import-progress"),
    path("<uuid:pk>/cancel/", views.cancel, name="import-cancel"),
    path("<int:pk>/undo/", views.undo, name="undo-import"),
]
