"""Values in, pages out. Python decides and templates arrange."""
