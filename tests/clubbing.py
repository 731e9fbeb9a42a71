"""Clubs in the test database, made and joined through their routes."""

from games.models import Club
from tests.factories import client_for


def invitation_to(club):
    return f"/clubs/invitations/{Club.objects.get(pk=club.pk).invitation}/"


def club_of(organiser, *players, name="Hillside"):
    made = client_for(organiser).post("/clubs/", {"name": name})
    club = Club.objects.get(code=made.url.split("/")[2])
    for player in players:
        assert client_for(player).post(invitation_to(club)).url == made.url
    return club
