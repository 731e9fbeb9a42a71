from django.urls import path

from games.review import views

urlpatterns = [
    path("games/<uuid:uuid>/replay/", views.replay, name="replay"),
    path("games/<uuid:uuid>/watch/", views.watch, name="watch"),
    path("games/<uuid:uuid>/review/", views.review, name="review"),
    path("games/<uuid:uuid>/review/run/", views.run_review, name="run_review"),
    path("games/<uuid:uuid>/review/try/", views.try_in_review, name="try_in_review"),
    path("games/<uuid:uuid>/frames.json", views.frames, name="frames"),
    path("games/<uuid:uuid>/export.json", views.export, name="export"),
]
