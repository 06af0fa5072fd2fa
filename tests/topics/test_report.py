import os
import shutil
from html.parser import HTMLParser

import pytest

from command_line import lexling, write_files
from folder_samples import articles
from lexling.project.projects import Projects
from lexling.topics.files import open_index
from lexling.topics.report.facts import gather
from lexling.topics.report.markup import tag
from lexling.topics.summary import key_sentences

MARKUP = '"><img src=x onerror=document.title=1></svg></title><script>document.title=2</script>'
NOTICE = f"Before you upgrade the cluster in London, take a backup of every database {MARKUP} and store it.\n"
SECTIONS = ["Topics", "Documents", "Entities", "Vocabulary", "Duplicates", "Findings"]
CHROMIUM_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("docs")
    write_files(folder, articles(range(4)) | {"a&b.txt": NOTICE, "copy.txt": NOTICE})
    write_files(folder, {"letter.md": "# A \\<b>letter\\</b>\n\nI love this wonderful book! Did you recieve it?\n"})
    outcome = lexling("report", "--title", MARKUP, "-o", "report.html", "--no-cache", cwd=folder)
    assert (outcome.status, outcome.out, outcome.err) == (0, "", "")
    return folder / "report.html"


def test_only_tag_makes_markup():
    assert (
        tag("p.x", "<i>", [tag("b", "&")], title='"\x00')
        == '<p title="&quot;\ufffd" class="x">&lt;i&gt;<b>&amp;</b></p>'
    )


def test_the_page_has_no_script_and_refers_to_nothing(report):
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda name, attributes: tags.append((name, dict(attributes)))
    parser.feed(report.read_text("utf-8"))
    assert not {"script", "img", "link", "iframe"} & {name for name, _ in tags}
    assert [attributes["href"] for _, attributes in tags if "href" in attributes] == [
        f"#{it.lower()}" for it in SECTIONS
    ]
    assert not [key for _, attributes in tags for key in attributes if key.startswith(("on", "src"))]


def test_an_earlier_report_is_not_one_of_the_documents(report):
    assert lexling("report", "--title", MARKUP, cwd=report.parent).out == report.read_text("utf-8")


@pytest.mark.parametrize("text", ["", "word", "?!", "这是一个句子。", "x" * 5000])
def test_any_text_makes_a_page(text):
    outcome = lexling("report", "-", stdin=text)
    assert (outcome.status, outcome.err, outcome.out[-8:]) == (0, "", "</html>\n")


def test_key_sentences_cover_the_subjects_without_repeating_them():
    paragraphs = [
        "Well, that is how it was, more or less. Glaciers carve deep valleys as the glacier ice moves.",
        "The glacier ice moves and carves deep valleys. Volcanoes build islands from lava and volcanic ash.",
    ]
    first, second = key_sentences(paragraphs, 2)
    assert "glacier" in first
    assert second.startswith("Volcanoes")
    assert key_sentences([], 3) == []


def test_in_a_real_browser(report):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or os.environ.get("CHROMIUM")
    if not chromium:
        pytest.skip("Chromium is not on PATH, and CHROMIUM does not name it")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS).new_page()
        requests, complaints = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(report.as_uri())
        assert (requests, complaints) == ([report.as_uri()], [])
        assert page.title() == page.inner_text("h1") == MARKUP
        assert page.locator("h2").all_inner_texts() == SECTIONS
        assert MARKUP in page.inner_text("#duplicates")
        assert "London" in page.inner_text("#entities")
        assert "recieve" in page.inner_text("#findings")
        assert page.locator(".zipf circle").first.bounding_box()["width"] > 0
        letter = page.locator(".document", has_text="A <b>letter</b>")
        assert letter.locator("rect.positive").bounding_box()["height"] > 2
        assert not letter.locator(".chips").is_visible()
        letter.locator("summary").click()
        assert letter.get_by_text("wonderful book", exact=True).is_visible()
        page.set_viewport_size({"width": 360, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_key_sentence_had_better_have_no_gaps():
    whole = "Every path between two spaces has an inverse."
    assert key_sentences(["Every path … between two spaces … has an inverse.", whole], 1) == [whole]


def test_names_are_counted_in_every_file_but_not_in_headings(tmp_path):
    write_files(tmp_path, dict.fromkeys(["a.md", "b.md"], "# Lisbon\n\nWe flew to Lisbon.\n\nWe flew to Lisbon.\n"))
    facts = gather(open_index({tmp_path: Projects()}, pytest.fail, use_cache=False), {}, lambda done, total: None)
    assert facts.entities == {"LOC": {"Lisbon": 4}}
