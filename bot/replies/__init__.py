"""Answering, deferring and delivering, and the requests to Discord themselves."""
