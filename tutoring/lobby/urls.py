from django.urls import path

from tutoring.lobby import views

app_name = "lobby"
urlpatterns = [
    path("", views.waiting, name="waiting"),
    path("open/<slug:game>/", views.open_table, {"is_shared": False}, name="open"),
    path("share/<slug:game>/", views.open_table, {"is_shared": True}, name="share"),
    path("tables/", views.open_tables, name="tables"),
    path("tables/<int:table_id>/", views.join, name="join"),
    path("guests/<int:guest_id>/", views.guest, name="guest"),
    path("computers/<int:count>/", views.computers, name="computers"),
    path("start/", views.start, name="start"),
    path("leave/", views.leave, name="leave"),
    path("gone/", views.gone, name="gone"),
]
