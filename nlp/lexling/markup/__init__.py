"""Finds the prose in each format."""
