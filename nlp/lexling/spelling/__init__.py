"""Context-aware spell checking."""
