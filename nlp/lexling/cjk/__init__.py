"""Chinese and Japanese: words in text without spaces, and what a dictionary says of them."""
