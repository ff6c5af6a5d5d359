"""Builds the model that finds references among lines: `python -m scripts.finder.train`."""
