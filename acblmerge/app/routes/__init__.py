"""The window's addresses, grouped as its pages are."""
