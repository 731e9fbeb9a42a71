from django.templatetags.static import static
from django.urls import path
from django.utils.functional import lazy
from django.views.generic import RedirectView, TemplateView

from games.views import (
    account,
    actions,
    daily,
    downloads,
    leaderboard,
    pages,
    pegs,
    players,
    replays,
    reports,
    start,
    table,
)

urlpatterns = [
    path("", table.play, name="home"),
    path("play/<slug:kind>/", table.play, name="play"),
    path("games/", start.games, name="start"),
    path("games/<uuid:uuid>/", table.table, name="table"),
    path("games/<uuid:uuid>/actions/", actions.act, name="actions"),
    path("games/<uuid:uuid>/result/", table.result, name="result"),
    path("games/<uuid:uuid>/replay/", replays.replay, name="replay"),
    path("games/<uuid:uuid>/watch/", replays.watch, name="watch"),
    path("games/<uuid:uuid>/review/", replays.review, name="review"),
    path("games/<uuid:uuid>/review/run/", replays.run_review, name="run_review"),
    path("games/<uuid:uuid>/report/", reports.report, name="report"),
    path("games/<uuid:uuid>/frames.json", replays.frames, name="frames"),
    path("games/<uuid:uuid>/export.json", replays.export, name="export"),
    path("pegs/", pegs.catalogue, name="pegs"),
    path("pegs/solver/", pegs.solver, name="peg_solver"),
    path("pegs/solver/run/", pegs.solve, name="run_peg_solver"),
    path("pegs/rules/", TemplateView.as_view(template_name="pegs/rules.html"), name="pegs_rules"),
    path(
        "rules/", TemplateView.as_view(template_name="klondike/rules.html"), name="klondike_rules"
    ),
    path("about/", TemplateView.as_view(template_name="about.html"), name="about"),
    path("daily/", daily.daily, name="daily"),
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("players/me/", players.own_page, name="own_stats"),
    path("players/<str:username>/", players.player_page, name="player"),
    path("preferences/", account.preferences, name="preferences"),
    path("accounts/settings/", account.account, name="account"),
    path("accounts/delete/", account.delete_account, name="delete_account"),
    path("accounts/games.json", downloads.as_json, name="download_json"),
    path("accounts/games.csv", downloads.as_csv, name="download_csv"),
    path("translations/<slug:build>/<slug:language>.js", pages.translations, name="translations"),
    path("manifest.webmanifest", pages.manifest, name="manifest"),
    path("robots.txt", pages.robots),
    path("favicon.ico", RedirectView.as_view(url=lazy(static, str)("icons/icon-192.png"))),
]
