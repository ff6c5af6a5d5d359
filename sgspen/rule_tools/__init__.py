"""Checks and explanations of a rule file."""
