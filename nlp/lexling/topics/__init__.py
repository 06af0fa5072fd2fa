"""Key phrases, and the index of a folder with the tools that read it."""
