"""The season's pages and downloads."""
