"""The language server: documents, positions and scheduling, and one module a feature."""
