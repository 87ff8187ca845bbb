from django.urls import path

from school.sign_in import children, views

urlpatterns = [
    path("sign-in/", views.SignInView.as_view(), name="sign-in"),
    path("sign-out/", views.sign_out, name="sign-out"),
    path("still-here/", views.still_here, name="still-here"),
    path("welcome/<str:secret>/", views.welcome, name="welcome"),
    # Short, as people type them and a shorter address makes a coarser QR code.
    path("c/", children.enter_code, name="code"),
    path("c/<str:code>/", children.names, name="names"),
    path("c/<str:code>/<int:pk>/", children.pictures, name="pictures"),
    path("card/", children.card, name="card"),
]
