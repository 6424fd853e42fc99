"""Field protection: how varied the results are, and how that changes with the field."""
