"""Why each result scored what it did, and what that adds up to over a session and a year."""
