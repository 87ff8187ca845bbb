from django.urls import include, path

app_name = "school"
urlpatterns = [
    path("import/", include("school.rosters.urls")),
    path("", include("school.sign_in.urls")),
    path("", include("school.pages.urls")),
]
