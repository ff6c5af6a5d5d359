"""Tokens with offsets, their features, and the files that hold text."""
