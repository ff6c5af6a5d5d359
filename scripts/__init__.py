"""Building the bundled model. Run each from the root, as `python -m scripts.NAME`."""
