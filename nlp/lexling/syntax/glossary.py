"""Plain words for tags, entity labels, phrases and grammatical roles."""

ENTITY_NAMES = {
    "PER": "person",
    "ORG": "organisation",
    "LOC": "place",
    "PRODUCT": "product or software",
    "DATE": "date",
    "TIME": "time",
    "MONEY": "sum of money",
    "QUANTITY": "quantity",
}
