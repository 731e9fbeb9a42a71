from django.urls import path

from games.deals import views

urlpatterns = [
    path("<kind:kind>/solver/", views.solver, name="solver"),
    path("<kind:kind>/solver/read/", views.read),
    path("<kind:kind>/solver/run/", views.solve),
]
