"""A local page for editing rules. `page` and `server` need the `studio` extra."""
