from django.contrib.sitemaps.views import sitemap
from django.templatetags.static import static
from django.urls import path
from django.utils.functional import lazy
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView, TemplateView

from games.pages import views
from games.pages.sitemap import Pages

urlpatterns = [
    path("about/", TemplateView.as_view(template_name="pages/about.html"), name="about"),
    path("games/latest.json", views.latest_games, name="latest_games"),
    path("<kind:kind>/rules/", views.rules, name="rules"),
    path("translations/<slug:build>/<slug:language>.js", views.translations, name="translations"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("robots.txt", views.robots),
    path("sitemap.xml", require_safe(sitemap), {"sitemaps": {"pages": Pages}}, name="sitemap"),
    path("favicon.ico", RedirectView.as_view(url=lazy(static, str)("icons/icon-192.png"))),
]
