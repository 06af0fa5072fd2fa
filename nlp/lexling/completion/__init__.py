"""Predictive text and word choice."""
