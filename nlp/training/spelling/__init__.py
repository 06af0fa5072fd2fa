"""Builds the lexicon and the spelling models."""
