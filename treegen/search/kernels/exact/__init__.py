"""The kernels of the exact search and its proofs."""
