"""The saved model: text in, spans out."""
