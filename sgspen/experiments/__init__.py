"""Table 1 and the other reports."""
