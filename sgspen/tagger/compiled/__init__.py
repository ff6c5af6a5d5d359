"""The default backbone as Numba loops, which need no torch."""
