"""Finds the references among the lines of a list or a document, and joins their wrapped lines."""
