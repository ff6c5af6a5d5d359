"""From spans to bibliographic records and their file formats."""
