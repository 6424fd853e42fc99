"""The field protection pages and downloads."""
