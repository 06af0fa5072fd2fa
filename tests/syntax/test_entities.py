import pytest

from lexling.syntax.entities import find_entities
from lexling.syntax.tagging import tag


def entities(text):
    return [(entity.text, entity.label) for entity in find_entities(tag([text]))]


def test_people_organisations_and_places():
    assert entities("Helena Okafor left Siemens and moved to New Zealand.") == [
        ("Helena Okafor", "PER"),
        ("Siemens", "ORG"),
        ("New Zealand", "LOC"),
    ]


def test_a_country_that_acts_is_an_organisation():
    text = "France has signed it. Trade with France grew. France borders Spain. France was invaded."
    assert [label for name, label in entities(text) if name == "France"] == ["ORG", "LOC", "LOC", "LOC"]


def test_software_is_a_name_but_a_sort_of_thing_is_not():
    assert entities("Install Python to call the API from Linux.") == [("Python", "PRODUCT"), ("Linux", "PRODUCT")]


@pytest.mark.parametrize(
    ("amount", "label"),
    [
        ("Friday, July 21, 2017", "DATE"),
        ("3rd of March", "DATE"),
        ("2024-01-31", "DATE"),
        ("next week", "DATE"),
        ("two years ago", "DATE"),
        ("1984", "DATE"),
        ("5:30pm", "TIME"),
        ("14:05 UTC", "TIME"),
        ("$1.5 million", "MONEY"),
        ("20 euros", "MONEY"),
        ("512 MB", "QUANTITY"),
        ("twenty-five miles", "QUANTITY"),
        ("12%", "QUANTITY"),
    ],
)
def test_amounts(amount, label):
    assert entities(f"It was {amount}, we think.") == [(amount, label)]


@pytest.mark.parametrize(
    "text", ["May I open port 2020?", "It holds 2000 rows.", "The limit is 1024.", "Use \ufffc.", "tmp_path"]
)
def test_what_is_no_entity(text):
    assert entities(text) == []
