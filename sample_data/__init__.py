"""An invented club in the real file formats, and the code that makes it. See README.md."""
