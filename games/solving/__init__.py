"""Runs the solvers beside the site without slowing it."""

from games.solving.jobs import Job, Owner, owner_of
from games.solving.pool import SolverPool

POOL = SolverPool()

__all__ = ["POOL", "Job", "Owner", "owner_of"]
