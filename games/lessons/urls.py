from django.urls import path

from games.lessons import views

urlpatterns = [
    path("learn/", views.learn, name="learn"),
    path("<kind:kind>/lesson/", views.lesson, name="lesson"),
    path("<kind:kind>/lesson/<slug:id>/", views.lesson, name="lesson"),
]
