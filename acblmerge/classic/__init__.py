"""The command line of Matthew Kidd's ACBLmerge, served by our own stages. See docs/switching.md."""
