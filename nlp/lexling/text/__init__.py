"""Tokens, sentences and the prose of a document."""
