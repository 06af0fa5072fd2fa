"""The model file format, the tables that live in it, and the trained models."""
