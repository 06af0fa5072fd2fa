"""What surrounds a document: settings, dictionaries, inline directives, and files on disk."""
