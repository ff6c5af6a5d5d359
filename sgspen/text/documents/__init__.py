"""Reads the lines of files that have a format of their own: PDF, Word and HTML."""
