from django.urls import path

from games.clubs.views import buttons, pages

urlpatterns = [
    path("clubs/", pages.listing, name="clubs"),
    path("clubs/invitations/<slug:code>/", pages.invitation, name="club_invitation"),
    path("clubs/<slug:code>/", pages.page, name="club"),
    path("clubs/<slug:code>/rename/", buttons.rename, name="rename_club"),
    path("clubs/<slug:code>/renew/", buttons.invite, {"is_on": True}, name="renew_club_link"),
    path("clubs/<slug:code>/withdraw/", buttons.invite, {"is_on": False}, name="end_club_link"),
    path("clubs/<slug:code>/post/", buttons.post_notice, name="post_notice"),
    path("clubs/<slug:code>/take-down/", buttons.take_down, name="take_down_notice"),
    path("clubs/<slug:code>/promote/", buttons.appoint, {"is_on": True}, name="promote_member"),
    path("clubs/<slug:code>/demote/", buttons.appoint, {"is_on": False}, name="demote_member"),
    path("clubs/<slug:code>/remove/", buttons.remove, name="remove_member"),
    path("clubs/<slug:code>/leave/", buttons.leave, name="leave_club"),
    path("clubs/<slug:code>/delete/", buttons.delete, name="delete_club"),
]
