"""One module a feature, each with a `register(server)`."""
