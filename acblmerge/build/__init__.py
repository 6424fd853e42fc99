"""From input files and settings to a whole site."""
