"""Local pages. Their servers need the `studio` extra."""
