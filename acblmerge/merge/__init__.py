"""One checked event from results, hand records and table entries."""
