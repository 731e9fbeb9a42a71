from django.urls import path

from games.imports import views

urlpatterns = [
    path("games/import/", views.import_game, name="import_game"),
    path("games/import/device/", views.device, name="import_device"),
    path("games/import/deals/", views.deals, name="import_deals"),
]
