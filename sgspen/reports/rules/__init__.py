"""Checks and explanations of a rule file. Nothing here needs a network, or imports torch."""
