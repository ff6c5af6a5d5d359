"""Rules: their kinds, their YAML files, and the cost tables that they compile to."""
