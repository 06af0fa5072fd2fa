"""The command line and the language server: two thin fronts over the core."""
