from django.urls import path

from games.today import views

urlpatterns = [
    path("today/", views.today, name="today"),
]
