from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from school import views

app_name = "school"
urlpatterns = [
    path("sign-in/", LoginView.as_view(template_name="school/sign_in.html"), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("set-up/<str:code>/", views.set_up, name="set-up"),
]
