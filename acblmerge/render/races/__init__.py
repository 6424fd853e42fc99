"""The races of each year and month, and the club's own series."""
