"""The compiled hot loops. Importing any module here imports numba."""
