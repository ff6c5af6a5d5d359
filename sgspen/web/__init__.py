"""Local pages: a JSON server, and the browser's part in `static/`. They need the `studio` extra."""
