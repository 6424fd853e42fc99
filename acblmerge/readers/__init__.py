"""Files in, values out. Each reader takes bytes and the name to use in messages."""
