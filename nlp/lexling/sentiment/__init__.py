"""Whether English text is positive, negative or neutral."""
