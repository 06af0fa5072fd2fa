"""The ways in which one real word gets typed for another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import permutations

from lexling.spelling.derivation import suffix_bases

Pair = tuple[str, str]  # meant, typed


def _groups(text: str) -> list[list[str]]:
    return [[word.replace("_", " ") for word in group.split("/")] for group in text.split()]


# Words that writers mix up for their sound, their sense or their look.
CONFUSED = _groups("""
its/it's your/you're you/your their/there/they're whose/who's then/than to/too/two were/where/we're lose/loose
loses/looses losing/loosing affect/effect affects/effects affected/effected accept/except advice/advise
principal/principle principals/principles weather/whether/wether lets/let's know/now/no new/knew of/off of/have
though/through/thought/thorough threw/through quite/quiet passed/past peace/piece right/write hear/here whole/hole
brake/break brakes/breaks cite/site/sight complement/compliment complementary/complimentary discrete/discreet
ensure/insure ensures/insures precede/proceed preceding/proceeding preceded/proceeded stationary/stationery later/latter
bare/bear forth/fourth role/roll peak/peek/pique waist/waste wait/weight weak/week witch/which wont/won't/want
cant/can't coarse/course desert/dessert aloud/allowed buy/by/bye breath/breathe choice/choose personal/personnel
plain/plane lead/led sense/since extend/extent intend/intent save/safe proof/prove belief/believe life/live
respond/response analysis/analyze emphasis/emphasize success/succeed rise/raise rises/raises device/devise
depend/dependent dependent/dependant ad/add one/once an/and as/has is/has or/our/are would/wood sale/sail meat/meet
formally/formerly elicit/illicit eminent/imminent accede/exceed access/excess adapt/adopt capital/capitol
council/counsel heard/herd hoard/horde maid/made mail/male moral/morale pair/pare/pear patience/patients
presence/presents rain/reign/rein road/rode scene/seen seam/seem seams/seems steal/steel straight/strait
suit/suite tail/tale vain/vein vary/very ware/wear/where waive/wave definitely/defiantly everyday/every_day
maybe/may_be awhile/a_while anytime/any_time anyway/any_way anyone/any_one sometime/some_time already/all_ready
form/from trail/trial casual/causal manger/manager untied/united filed/field thing/think sever/server
altogether/all_together overtime/over_time into/in_to apart/a_part
""")
# A noun written as one word where its verb takes two.
PHRASAL = _groups("""
set_up/setup log_in/login log_out/logout back_up/backup clean_up/cleanup look_up/lookup check_out/checkout
work_around/workaround shut_down/shutdown start_up/startup roll_back/rollback fall_back/fallback lay_out/layout
sign_up/signup break_down/breakdown speed_up/speedup time_out/timeout follow_up/followup pick_up/pickup
tear_down/teardown work_out/workout roll_out/rollout warm_up/warmup call_back/callback left_over/leftover
print_out/printout pop_up/popup make_up/makeup build_up/buildup turn_over/turnover
""")
# Phrases that people write as one word on purpose, and wrongly.
RUN_TOGETHER = {
    phrase.replace(" ", ""): phrase
    for (phrase,) in _groups("""
    a_lot a_bit a_little ad_hoc after_all as_well at_least de_facto each_other even_though every_time in_case in_fact
    in_front in_order in_spite in_turn more_so no_one of_course so_far such_as thank_you up_to vice_versa
    all_right any_other at_all at_most no_longer other_than per_se rather_than whether_or even_if as_such
    """)
}
# Forms of one word that no rule and no list of irregular forms relates.
GRAMMATICAL = _groups("""
this/these that/those is/are was/were has/have does/do doesn't/don't isn't/aren't wasn't/weren't hasn't/haven't
be/is be/are be/been be/being been/being is/was have/had has/had have/having do/done did/done do/did does/did
""")
_INFLECTIONS = {"s": "s", "es": "s", "ed": "ed", "ing": "ing"}
_DERIVATIONS = ("ly", "ally", "er", "al", "ion", "ation", "ment", "ive", "y", "able")
_ALTERNATING_ENDINGS = (("le", "ly"), ("nt", "nce"), ("nt", "ncy"), ("ed", "er"), ("ing", "ion"), ("ed", "ion"))


def _paradigms(words: Mapping[str, int], irregular: Iterable[Pair]) -> dict[str, dict[str, str]]:
    """Each lemma's forms, with the name of each."""
    paradigms = defaultdict[str, dict[str, str]](dict)
    for word in words:
        for suffix, name in _INFLECTIONS.items():
            if word.endswith(suffix) and len(word) - len(suffix) > 1:
                for base in filter(words.__contains__, suffix_bases(word, suffix)):
                    paradigms[base][word] = name
    for form, lemma in irregular:
        if form in words and lemma in words and lemma != "be":
            doubled = form.startswith(lemma) and form.endswith("ed")
            name = "ing" if form.endswith("ing") else "ed" if doubled else "s" if form.endswith("s") else "irregular"
            paradigms[lemma].setdefault(form, name)
    return {lemma: forms | {lemma: "base"} for lemma, forms in paradigms.items() if len(lemma) > 2 or lemma == "go"}


def inflection_pairs(words: Mapping[str, int], irregular: Iterable[Pair]) -> Iterator[tuple[Pair, str]]:
    for lemma, forms in _paradigms(words, irregular).items():
        if "s" in forms.values() and f"{lemma}'s" in words:
            forms[f"{lemma}'s"] = "possessive"
        for meant, typed in permutations(forms, 2):
            if forms[meant] != forms[typed] or forms[meant] == "irregular":
                yield (meant, typed), f"form {forms[meant]} as {forms[typed]}"
    yield from ((pair, "form article") for pair in permutations(("a", "an"), 2))
    for group in GRAMMATICAL:
        yield from ((pair, "form grammatical") for pair in permutations(group, 2))


def derivation_pairs(words: Mapping[str, int]) -> Iterator[tuple[Pair, str]]:
    for word in words:
        related = [(word.removesuffix(b) + a, b) for a, b in _ALTERNATING_ENDINGS if word.endswith(b)]
        for suffix in _DERIVATIONS:
            if word.endswith(suffix) and len(word) - len(suffix) > 3:
                related += [(base, suffix) for base in suffix_bases(word, suffix)]
        for base, suffix in related:
            if base in words:
                name = "adverb" if suffix.endswith("ly") else "derivation"
                yield from (((word, base), f"{name} as base"), ((base, word), f"base as {name}"))


def listed_pairs() -> Iterator[tuple[Pair, str]]:
    for groups, name in ((CONFUSED, "confused"), (PHRASAL, "phrasal")):
        for group in groups:
            yield from ((pair, name) for pair in permutations(group, 2) if " " not in pair[1])
