"""Parts of speech, lemmas, named entities and phrases of English text."""
