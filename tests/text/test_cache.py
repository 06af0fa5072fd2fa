from lexling.text.cache import LONGEST_FORM, MOST_FORMS, FormMemo, ParagraphCache


def test_a_memo_works_a_form_out_once_and_stays_small():
    asked = []
    memo = FormMemo(lambda form: asked.append(form) or len(form))
    assert memo.array(["one", "three", "one"], int).tolist() == [3, 5, 3]
    assert asked == ["one", "three"]
    endless = "x" * (LONGEST_FORM + 1)
    assert memo[endless] == len(endless)
    assert endless not in memo
    memo.array([str(number) for number in range(3 * MOST_FORMS)], int)
    assert len(memo) <= MOST_FORMS


def test_a_cache_keeps_only_a_few_results_that_are_no_longer_asked_for():
    asked = []
    cache = ParagraphCache(lambda texts: asked.extend(texts) or [text.upper() for text in texts], spare=2)
    for texts in ["ab", "bc", "a", "de", "a"]:
        assert cache.results(texts) == list(texts.upper())
    assert "".join(asked) == "abcdea"
