"""Every predictor, in plain torch."""
