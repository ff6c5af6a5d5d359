"""Bytes to text, lines and table rows in; whole, safe files out."""
