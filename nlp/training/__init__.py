"""Builds every model from public data. Not installed."""
