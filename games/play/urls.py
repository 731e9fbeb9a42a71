from django.urls import path

from games.play import views

urlpatterns = [
    path("games/<uuid:uuid>/actions/", views.act, name="actions"),
]
