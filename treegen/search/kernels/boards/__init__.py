"""The kernels for several boards at once."""
