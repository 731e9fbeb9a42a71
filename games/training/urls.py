from django.urls import path

from games.training import views

urlpatterns = [
    path("training/", views.page, name="training"),
    path("training/<slug:code>/", views.page, name="training_position"),
]
