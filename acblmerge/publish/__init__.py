"""Putting rendered files into the site folder without losing anything."""
