"""Lexling's Python API. Nothing is loaded until it is used."""
