"""Field protection: how varied the results are, within a field and between two."""
