"""Builds the translation models from parallel text and dictionaries."""
