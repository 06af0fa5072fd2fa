"""Builds the Chinese and Japanese models."""
