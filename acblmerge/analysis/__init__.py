"""What the deals and the results say: double dummy, par, total tricks, field strength."""
