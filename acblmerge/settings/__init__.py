"""`club.yaml`: what it may say, reading it, and changing it."""
