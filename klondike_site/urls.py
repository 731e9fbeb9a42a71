from allauth.account import views as allauth
from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

from games.views import entrance

# Staff sign in on the players' page, so that its rate limits cover them too.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

urlpatterns = [
    path("", include("games.views.urls")),
    path("invitations/<slug:code>/", entrance.SignUp.as_view(), name="invitation"),
    path("accounts/signup/", entrance.SignUp.as_view(), name="account_signup"),
    path(
        "accounts/password/reset/",
        entrance.needs_mail(entrance.AskForReset.as_view()),
        name="account_reset_password",
    ),
    path(
        "accounts/password/reset/done/",
        entrance.needs_mail(allauth.password_reset_done),
        name="account_reset_password_done",
    ),
    path(
        "accounts/confirm-email/",
        entrance.needs_mail(allauth.email_verification_sent),
        name="account_email_verification_sent",
    ),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "games.views.errors.bad_request"
handler403 = "games.views.errors.forbidden"
handler404 = "games.views.errors.not_found"
handler429 = "games.views.errors.too_many_requests"
