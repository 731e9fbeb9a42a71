from django.urls import path

from games.races.views import lobby, race, ratings

urlpatterns = [
    path("races/", lobby.lobby, name="races"),
    path("races/quick/", lobby.quick, name="quick_race"),
    path("races/ratings/", ratings.leaderboard, name="ratings"),
    path("races/<slug:code>/", race.page, name="race"),
    path("races/<slug:code>/state.json", race.state_json),
    path("races/<slug:code>/seats/<int:number>.json", race.replay_json),
    path("races/<slug:code>/join/", lobby.join, name="join_race"),
    path("races/<slug:code>/start/", lobby.start, name="start_race"),
    path("races/<slug:code>/bots/", lobby.bots, name="race_bots"),
    path("races/<slug:code>/leave/", lobby.leave, name="leave_race"),
    path("races/<slug:code>/rematch/", lobby.rematch, name="rematch"),
]
