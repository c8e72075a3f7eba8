"""Plays one lab definition in Jupyter, on a web page and as a still."""
