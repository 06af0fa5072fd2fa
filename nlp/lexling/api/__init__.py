"""The functions that `import lexling` offers, one module a feature."""
