"""Runs the solvers beside the site without slowing it."""

from games.solving.pool import Job, SolverPool, owner_of

POOL = SolverPool()

__all__ = ["POOL", "Job", "owner_of"]
