from django.urls import path

from dashboards.privacy import views

urlpatterns = [
    path("school/retention/", views.retention, name="retention"),
    path("students/<str:username>/everything.json", views.dossier, name="dossier"),
    path("students/<str:username>/erase/", views.erase_child, name="erase"),
]
