"""Positions, the solvers and the opener proof. Every module but `workers` imports numba."""
