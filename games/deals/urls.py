from django.urls import path

from games.deals.views import par, solver

urlpatterns = [
    path("games/<uuid:uuid>/par/", par.par, name="par_line"),
    path("<kind:kind>/solver/", solver.solver, name="solver"),
    path("<kind:kind>/solver/read/", solver.read),
    path("<kind:kind>/solver/run/", solver.solve),
]
