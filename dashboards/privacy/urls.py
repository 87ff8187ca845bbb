from django.urls import path

from dashboards.merging import views as merging
from dashboards.privacy import views

urlpatterns = [
    path("school/retention/", views.retention, name="retention"),
    path("students/<str:username>/everything.json", views.dossier, name="dossier"),
    path("students/<str:username>/erase/", views.erase_child, name="erase"),
    path("students/<str:username>/merge/", merging.choose_other, name="merge-choose"),
    path("students/<str:username>/merge/<str:other>/", merging.merge, name="merge"),
]
