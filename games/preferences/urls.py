from django.urls import path

from games.preferences import views

urlpatterns = [
    path("preferences/", views.save, name="preferences"),
]
