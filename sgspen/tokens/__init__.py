"""Tokens with offsets, their features, and the definition of a segment."""
