from django.urls import path

from dashboards.api import views

api_urlpatterns = [
    path("docs/", views.reading_page, name="docs"),
    path("classes/", views.ClassesApi.as_view(), name="classes"),
    path("classes/<int:pk>/", views.ClassApi.as_view(), name="class"),
    path("classes/<int:pk>/insights/", views.ClassInsightsApi.as_view(), name="class-insights"),
    path("findings/", views.FindingsApi.as_view(), name="findings"),
]
