"""The demo club: its members, its season, its pictures and its settings."""
