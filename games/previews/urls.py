from django.urls import path

from games.previews import views

urlpatterns = [
    path("previews/<str:key>.jpg", views.picture, name="preview"),
]
