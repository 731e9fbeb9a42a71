from django.urls import path

from games.stats import views

urlpatterns = [
    path("leaderboard/", views.leaderboard, name="leaderboard"),
]
