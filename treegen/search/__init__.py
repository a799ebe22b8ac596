"""Positions, the solvers and the opener proof. Every module but `workers` and `threads` imports numba."""
