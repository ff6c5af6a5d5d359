"""Readers of users' files: plain text, tables and labelled examples."""
