"""What every method trains with: the base module, metrics, callbacks and tracking."""
