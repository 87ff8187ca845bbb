from django.urls import path

from dashboards.exports import views

FILE = "<slug:table>.<slug:ending>"

urlpatterns = [
    path("classes/<int:pk>/exports/", views.exports, name="class-exports"),
    path(f"classes/<int:pk>/exports/{FILE}", views.download, name="class-download"),
    path("school/exports/", views.exports, name="school-exports"),
    path(f"school/exports/{FILE}", views.download, name="school-download"),
]
