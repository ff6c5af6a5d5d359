"""The fixed numbers of the default backbone, which its compiled form needs without torch."""

GAIN = 3.0
"""Scales up layers whose default initialisation would make them learn too slowly."""
SPEED = 20.0
"""The boundary model must settle within the first steps, so its weights count this many times."""
PRIOR = -1.5
"""The log-odds of a change of label, before the boundary model has learnt anything."""
LOWEST_COST, HIGHEST_COST = -3.0, 6.0
