from django.urls import path

from games.models import Challenge, Event, Race
from games.moderation import views

urlpatterns = [
    path("games/<uuid:uuid>/report/", views.report, name="report"),
    path("races/<slug:code>/report/", views.report_text, {"model": Race}),
    path("challenges/<slug:code>/report/", views.report_text, {"model": Challenge}),
    path("events/<slug:code>/report/", views.report_text, {"model": Event}),
    path("clubs/<slug:code>/report/", views.report_in_club),
    path("clubs/invitations/<slug:code>/report/", views.report_invitation),
]
