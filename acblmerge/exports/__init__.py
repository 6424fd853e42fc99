"""The downloads: files for other programs to read."""
