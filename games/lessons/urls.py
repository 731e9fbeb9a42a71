from django.urls import path

from games.lessons import views

urlpatterns = [
    path("<kind:kind>/lesson/", views.lesson, name="lesson"),
    path("<kind:kind>/lesson/<slug:id>/", views.lesson, name="lesson"),
]
