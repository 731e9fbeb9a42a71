from django.urls import path

from games.players.views import downloads, page

urlpatterns = [
    path("players/me/", page.own_page, name="own_stats"),
    path("players/<str:username>/", page.player_page, name="player"),
    path("accounts/games.json", downloads.as_json, name="download_json"),
    path("accounts/games.csv", downloads.as_csv, name="download_csv"),
]
