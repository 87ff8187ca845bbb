from django.urls import path

from dashboards.exports import views as exports
from dashboards.privacy import views

FILE = "<slug:table>.<slug:ending>"

urlpatterns = [
    path("classes/<int:pk>/exports/", exports.exports, name="class-exports"),
    path(f"classes/<int:pk>/exports/{FILE}", exports.download, name="class-download"),
    path("school/exports/", exports.exports, name="school-exports"),
    path(f"school/exports/{FILE}", exports.download, name="school-download"),
    path("school/retention/", views.retention, name="retention"),
    path("students/<str:username>/everything.json", views.dossier, name="dossier"),
    path("students/<str:username>/erase/", views.erase_child, name="erase"),
]
