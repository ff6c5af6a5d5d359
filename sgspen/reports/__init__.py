"""Tables, plots and rule reports."""
