"""Whole games as other programs hand them on: pages of ACBL Live for Clubs, and USEBIO files."""
