"""The compiled hot loops. The files here are shared, and each folder has one user. All import numba."""
