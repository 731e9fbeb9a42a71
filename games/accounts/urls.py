from allauth.account import views as allauth
from django.urls import include, path

from games.accounts.views import account, entrance

urlpatterns = [
    path("accounts/settings/", account.account, name="account"),
    path("accounts/delete/", account.delete_account, name="delete_account"),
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
]
