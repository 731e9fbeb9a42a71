from django.urls import path
from django.views.generic import TemplateView

from games.deals import views

OURS = {"kind": "klondike"}

urlpatterns = [
    path("solver/", views.solver, OURS, name="klondike_solver"),
    path("solver/read/", views.read, OURS),
    path("solver/run/", views.solve, OURS),
    path(
        "rules/",
        TemplateView.as_view(template_name="klondike/rules.html"),
        OURS,
        name="klondike_rules",
    ),
]
