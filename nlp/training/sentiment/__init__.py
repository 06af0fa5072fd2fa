"""Builds the sentiment model."""
