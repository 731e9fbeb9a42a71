from django.urls import path

from games.moderation import views

urlpatterns = [
    path("games/<uuid:uuid>/report/", views.report, name="report"),
]
