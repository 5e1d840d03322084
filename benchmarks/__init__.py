"""How long commands take and how much memory they need, each beside its baseline: `python -m benchmarks`."""
