import unicodedata

import pytest

import lexling
from command_line import lexling as run
from lexling.cjk.english import LONGEST_RUN
from lexling.cjk.language import cjk_languages, document_leaning
from lexling.cjk.terms import discover_terms
from lexling.text.tokens import tokenize


def lengths(text, language):
    return [len(unicodedata.normalize("NFKC", word)) for word in lexling.segment(text, language)]


@pytest.mark.parametrize(
    "expected",
    [
        "私 は 昨日 パン を 食べ まし た 。",
        "Python で 設定 ファイル を 読み込む",
        "長 さ 30 cm の 棒",
        "我们 在 北京 学习 历史 。",
        "我們 在 臺北 學習 歷史 。",
        "使用 Lexling 检查 文档 ， 增长 了 20% 。",
    ],
)
def test_words(expected):
    assert lexling.segment(expected.replace(" ", "")) == expected.split()


def test_half_width_and_decomposed_kana_are_cut_like_plain_ones():
    plain = "データベースサーバーがパンを食べた"
    assert lengths("ﾃﾞｰﾀﾍﾞｰｽｻｰﾊﾞｰがﾊﾟﾝを食べた", "ja") == lengths(plain, "ja")
    assert lengths(unicodedata.normalize("NFD", plain), "ja") == lengths(plain, "ja")


def test_a_long_run_without_punctuation_is_cut_between_words():
    assert lexling.segment("我们喜欢学习历史" * 100) == ["我们", "喜欢", "学习", "历史"] * 100


def test_english_words_are_never_joined_to_their_neighbours():
    assert {"OK", "recieve"} <= set(lexling.segment("我们去卡拉OK然后recieve了"))


def test_given_words_stay_whole_and_the_longest_wins():
    assert "自然语言处理" not in lexling.segment("我们研究自然语言处理。")
    assert lexling.segment("研究自然语言处理。", words=["自然语言", "自然语言处理"]) == ["研究", "自然语言处理", "。"]
    assert lexling.segment("白いTシャツを着る", words=["tシャツ"])[1] == "Tシャツ"
    assert lexling.segment("ARTシャツ", words=["Tシャツ"]) == ["ART", "シャツ"]


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("ja", ["これは本です", "ﾃｽﾄ", "東京都渋谷区", "動作確認", "関連情報", "検索結果", "実行方法"]),
        ("zh", ["这是一本书", "這是一本書", "安装说明", "常見問題", "我的朋友", "这个日语助词写作の，我们很常见"]),
    ],
)
def test_language(language, texts):
    assert cjk_languages(texts) == [language] * len(texts)


@pytest.mark.parametrize(("language", "document"), [("ja", "これは本です。"), ("zh", "这是我们的书。")])
def test_the_document_settles_a_heading_that_could_be_either(language, document):
    assert cjk_languages(["目的", "これは本です", "这是书"], document_leaning(document)) == [language, "ja", "zh"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("thewhitecatranaway", "the white cat ran away"),
        ("ItWasLate,wasn’tit?", "It Was Late , wasn’t it ?"),
        ("ihave2cats", "i have 2 cats"),
        ("whenzorblaxcamehome", "when zorblax came home"),
        ("a therapist at https://example.org/thecat", "a therapist at https://example.org/thecat"),
    ],
)
def test_run_together_english(text, expected):
    assert lexling.segment(text, "en") == expected.split()


def test_english_is_split_only_on_request_and_keeps_given_words():
    assert lexling.segment("thewhitecat") == ["thewhitecat"]
    assert lexling.segment("usecatbirdhousetoday", "en", words=["CatBirdHouse"]) == ["use", "catbirdhouse", "today"]


def test_an_unknown_language_is_refused():
    with pytest.raises(lexling.LexlingError, match="zh, ja, en"):
        lexling.segment("x", "ko")


def test_terms_are_discovered_unless_known():
    chinese = ["我们使用灵析引擎检查文档。", "灵析支持中文。", "请先安装灵析，然后打开文档。", "新版灵析速度更快。"]
    japanese = ["レクスリングの設定を開く。", "レクスリングサーバーを起動する。", "レクスリングは速い。"]
    assert discover_terms(chinese + japanese) == [("灵析", 4), ("レクスリング", 3)]
    assert discover_terms(chinese, frozenset(["灵析"])) == []
    assert discover_terms(chinese[:1] * 5) == discover_terms(["の"]) == discover_terms([]) == []


def test_command_answers_every_line(tmp_path):
    done = run("segment", stdin="\ufeff我们喜欢历史\r\n\r\nパンを食べる\u2028and more", cwd=tmp_path)
    assert (done.status, done.out) == (0, "我们 喜欢 历史\n\nパン を 食べる and more\n")


def test_command_uses_the_project_dictionary(tmp_path):
    (tmp_path / ".lexling-words.txt").write_text("自然语言处理\n", "utf-8")
    assert run("segment", "--language", "zh", stdin="研究自然语言处理\n", cwd=tmp_path).out == "研究 自然语言处理\n"


def test_command_reports_a_line_past_the_limit_and_does_the_rest(tmp_path):
    endless = "a" * (LONGEST_RUN + 1)
    done = run("segment", "--language", "en", stdin=f"{endless}\nthecat\n", cwd=tmp_path)
    assert (done.status, done.out) == (2, f"{endless}\nthe cat\n")
    assert "the limit is" in done.err


def test_a_paragraph_is_cut_alike_whatever_follows_it():
    alone, followed = (tokenize(texts, language="ja") for texts in (["我们8The"], ["我们8The", "私"]))
    assert followed.ends[: len(alone)].tolist() == alone.ends.tolist()


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_run_together_english_is_split_whatever_the_form_of_its_accents(form):
    words = unicodedata.normalize(form, "the café is open").split()
    assert lexling.segment("".join(words), "en") == words
