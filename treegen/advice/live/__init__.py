"""Planning and grading off the tree, within a time budget. Its modules import numba."""
