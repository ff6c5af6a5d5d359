"""Finds the references in a list, and joins their wrapped lines."""
