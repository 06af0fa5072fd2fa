"""Phrase-based translation between English and other languages."""
