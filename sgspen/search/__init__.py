"""Rewards, and the searches that improve a labelling under one."""
