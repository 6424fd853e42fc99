"""From input files to a written site. Start at `pipeline.py`."""
