"""Builds the models of `lexling.syntax`."""
