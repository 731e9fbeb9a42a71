"""Runs the solvers beside the site without slowing it."""

from games.solving.pool import Job, SolverPool

POOL = SolverPool()

__all__ = ["POOL", "Job"]
