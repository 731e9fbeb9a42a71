from django.urls import path

from games.challenges import views

urlpatterns = [
    path("challenges/", views.listing, name="challenges"),
    path("challenges/take/", views.take, name="take_challenges"),
    path("challenges/<slug:code>/decline/", views.decline, name="decline_challenge"),
    path("challenges/<slug:code>/", views.page, name="challenge"),
    path("challenges/<slug:code>/nickname/", views.nickname, name="challenge_nickname"),
    path("challenges/<slug:code>/results.json", views.results_json),
    path("challenges/<slug:code>/results.csv", views.results_csv, name="challenge_csv"),
]
