from django.urls import path

from games.events.views import buttons, listing, pages

urlpatterns = [
    path("events/", listing.listing, name="events"),
    path("events/<slug:code>/", pages.page, name="event"),
    path("events/<slug:code>/state.json", pages.state_json),
    path("events/<slug:code>/screen/", pages.screen, name="event_screen"),
    path("events/<slug:code>/rounds/<int:number>/", pages.round_page, name="event_round"),
    path("events/<slug:code>/results.csv", pages.results_csv, name="event_csv"),
    path("events/<slug:code>/join/", buttons.join, name="join_event"),
    path("events/<slug:code>/leave/", buttons.leave, name="leave_event"),
    path("events/<slug:code>/next/", buttons.start_next, name="next_round"),
    path("events/<slug:code>/end/", buttons.end_round, name="end_round"),
    path("events/<slug:code>/finish/", buttons.finish, name="finish_event"),
    path("events/<slug:code>/rename/", buttons.rename, name="rename_entrant"),
    path("events/<slug:code>/remove/", buttons.remove, name="remove_entrant"),
]
