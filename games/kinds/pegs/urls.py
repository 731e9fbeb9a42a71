from django.urls import path

from games.kinds.pegs import solver_views, views

urlpatterns = [
    path("pegs/", views.catalogue, name="pegs"),
    path("pegs/puzzles/<slug:id>/", views.puzzle, name="peg_puzzle"),
    path("pegs/colours/", views.colours, name="peg_colours"),
    path("pegs/read/line/", solver_views.read_line, name="read_peg_line"),
    path("pegs/read/holes/", solver_views.read_holes, name="read_peg_holes"),
    path("pegs/solver/", solver_views.page, name="peg_solver"),
    path("pegs/solver/run/", solver_views.solve, name="run_peg_solver"),
    path("pegs/rules/", views.rules, name="pegs_rules"),
]
