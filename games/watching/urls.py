from django.urls import path

from games.watching import views

urlpatterns = [
    path("games/<uuid:uuid>/watch-link/", views.set_link, name="set_watch_link"),
    path("watch/<slug:code>/", views.page, name="watch_link"),
    path("watch/<slug:code>/state.json", views.state_json),
]
