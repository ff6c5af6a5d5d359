"""The `sgspen` command."""
