from django.urls import path

from games.table.views import start, table

urlpatterns = [
    path("", table.play, name="home"),
    path("<kind:kind>/", table.play, name="play"),
    path("play/<kind:kind>/", table.play),
    path("games/", start.games, name="start"),
    path("games/<uuid:uuid>/", table.table, name="table"),
    path("games/<uuid:uuid>/result/", table.result, name="result"),
]
