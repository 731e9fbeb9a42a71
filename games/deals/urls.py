from django.urls import path

from games.deals import views

urlpatterns = [
    path("games/<uuid:uuid>/par/", views.par, name="par_line"),
    path("<kind:kind>/solver/", views.solver, name="solver"),
    path("<kind:kind>/solver/read/", views.read),
    path("<kind:kind>/solver/run/", views.solve),
]
