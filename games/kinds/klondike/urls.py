from django.urls import path
from django.views.generic import TemplateView

from games.deals.views import solver

OURS = {"kind": "klondike"}

urlpatterns = [
    path("solver/", solver.solver, OURS, name="klondike_solver"),
    path("solver/read/", solver.read, OURS),
    path("solver/run/", solver.solve, OURS),
    path(
        "rules/",
        TemplateView.as_view(template_name="klondike/rules.html"),
        OURS,
        name="klondike_rules",
    ),
]
