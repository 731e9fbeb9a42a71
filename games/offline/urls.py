from django.urls import path

from games.offline import views

urlpatterns = [
    path("service-worker.js", views.fallback_worker, name="service_worker"),
    path("offline/", views.home, name="offline"),
    path("offline/service-worker.js", views.app_worker, name="offline_worker"),
    path("offline/<slug:version>.json", views.bundle, name="offline_bundle"),
    path("offline/<slug:version>.zip", views.engine, name="offline_engine"),
    path("offline/<path:page>/", views.not_downloaded),
]
