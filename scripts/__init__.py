"""Scripts for the people who work on tensegments. Run them as `python -m scripts.NAME`."""
