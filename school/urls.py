from django.urls import include, path

from school import views

app_name = "school"
urlpatterns = [
    path("", include("school.sign_in.urls")),
    path("set-up/<str:code>/", views.set_up, name="set-up"),
]
