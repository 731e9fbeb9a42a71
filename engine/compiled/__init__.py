"""What the solvers share. Importing its modules loads numba, so only a solver may."""
