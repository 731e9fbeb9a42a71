from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

# Staff sign in on the players' page, so that its rate limits cover them too.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

urlpatterns = [
    path("", include("games.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "games.web.errors.bad_request"
handler403 = "games.web.errors.forbidden"
handler404 = "games.web.errors.not_found"
handler429 = "games.web.errors.too_many_requests"
