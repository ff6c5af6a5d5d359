"""All that differs between tagging, label sets and classes."""
