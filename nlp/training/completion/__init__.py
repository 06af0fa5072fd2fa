"""Builds the word vectors and the models of predictive text and word choice."""
