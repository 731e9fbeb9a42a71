from django.urls import path
from django.views.generic import TemplateView

from games.kinds.klondike import views

urlpatterns = [
    path("solver/", views.solver, name="klondike_solver"),
    path("solver/read/", views.read, name="read_deal"),
    path("solver/run/", views.solve, name="run_klondike_solver"),
    path(
        "rules/",
        TemplateView.as_view(template_name="klondike/rules.html"),
        {"kind": "klondike"},
        name="klondike_rules",
    ),
]
