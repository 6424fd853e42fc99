"""Builds and tries the Windows installer, on Linux."""
