from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.grading import languages
from agents.grading.languages import proofread
from agents.grading.languages.rule_files import read_rules
from agents.grading.languages.slips import KINDS
from agents.grading.manuscript import Manuscript
from agents.grading.wording import PHRASES
from agents.language import LANGUAGES
from tests.agents.grading.languages.planted import ESSAYS, read_planted


def slips(text, language, reader="en"):
    return proofread(Manuscript.of(text), language, reader).corrections


@pytest.mark.parametrize(
    ("pattern", "marked"),
    [
        ("fr.spelling", "Le {dévelopement|développement} est lent."),
        ("fr.accents", "Il est {deja|déjà} parti."),
        ("fr.elision", "Il vient parce {que il|qu'il} pleut."),
        ("fr.a_accent", "Voltaire critique l’esclavage {a|à} travers ce conte."),
        ("fr.on_ont", "Les comédies de Molière {on|ont} fait rire."),
        ("fr.ce_se", "Elle {c'est|s'est} assise."),
        ("fr.infinitive", "Nous allons {étudié|étudier} ce texte."),
        ("fr.participle", "J'ai {regarder|regardé} un film."),
        ("fr.noun_number", "Par exemple, {les roman|les romans} nous font voyager."),
        ("fr.gender", "C'est {une problème|un problème} grave."),
        ("fr.adjective", "Il voyage dans des pays {inconnu|inconnus}."),
        ("fr.subject_verb", "Les enfants de la classe {chante|chantent} bien."),
        ("fr.attribute", "Elles sont {parti|parties} hier."),
        ("fr.avoir", "Voici les fleurs que j'ai {acheté|achetées}."),
        ("zh.idiom", "我一定要{在接在厉|再接再厉}。"),
        ("zh.idiom", "妈妈{心急如粉|心急如焚}。"),
        ("zh.character", "我每天{锻练|锻炼}身体。"),
        ("zh.character", "我們每天都在學校裏{鍛練|鍛鍊}身體。"),
        ("zh.de_adverb", "我高兴{的|地}跳了起来。"),
        ("zh.de_complement", "他跑{的|得}很快。"),
        ("zh.de_noun", "这是美丽{地|的}花朵。"),
        ("zh.half_width", "我跳了起来{,|，}心里很甜。"),
        ("zh.no_subject", "通过这件事，{使|}我明白了道理。"),
        ("zh.paired_links", "只有坚持每天练习，{就|才}能成功。"),
        ("ja.ranuki", "すぐに無事を{伝えれ|伝えられ}たと思います。"),
        ("ja.inuki", "弟は本を{読んでる|読んでいる}。"),
        ("ja.extra_kana", "一人では{行けれ|行け}ません。"),
        ("ja.mixed_plain", "私は賛成です。理由があります。学習に役立つ{からだ|からです}。"),
        ("ja.kanji", "それは{以外|意外}と簡単でした。"),
        ("ja.okurigana", "休みは{短かい|短い}。"),
    ],
)
def test_a_slip_is_found_named_and_mended(pattern, marked):
    text, [planted] = read_planted(marked)
    [found] = slips(text, pattern[:2])
    assert found.pattern == pattern
    assert planted.is_mended_by(found, text)


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        ("fr.subject_verb", "Ces pièces sont anciennes, mais elle nous amusent encore."),
        ("fr.negation", "Je sais pas pourquoi."),
        ("ja.run_on", "調べられるし、写真も撮れるし、とても便利だし、いいと思います。"),
        ("ja.twisted", "私の夢は、医者になりたいです。"),
        ("ja.kanji", "仲間と強力することが大切です。"),
        ("zh.run_on", "早上我很早就起床了，" * 11 + "真累。"),
    ],
)
def test_no_correction_is_offered_where_two_would_do(pattern, text):
    assert [(slip.pattern, slip.replacement) for slip in slips(text, pattern[:2])] == [(pattern, None)]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("fr", "L'homme qui parle a un chien. Il les porte, et la plupart des élèves le savent."),
        ("fr", "Voici la fille du voisin assise près des verres de vin vides. Elles se sont parlé."),
        ("fr", "Il faut connaitre le cout de cet évènement, quoi qu'il en soit. Meursault a un smartphone."),
        ("fr", "Les langues française et anglaise, que nous offre l'école, sont utiles. Elle s'est lavé les mains."),
        ("zh", "经过认真的思考，王小铭明白了老师说的话。他的确有目的地努力，两小时后才休息。"),
        ("zh", "她说：“我再也不怕了……”我买的很便宜。"),
        ("ja", "見れば分かります。速く走れます。弟は「もう食べれないよ。寝てる」と言いました。"),
        ("ja", "雨の朝。本を読んだり、絵をかいたりした。練習を始めて三年になる。"),
    ],
)
def test_correct_writing_that_looks_wrong_is_left_alone(language, text):
    assert slips(text, language) == []


@pytest.mark.parametrize("language", ["fr", "zh", "ja"])
def test_most_planted_slips_are_found_in_whole_essays(language):
    found = []
    for essay in (ESSAYS / f"practice-{language}.txt").read_text("utf-8").split("\n---\n"):
        text, planted = read_planted(essay)
        corrections = slips(text, language)
        found += [any(slip.touches(each.quote) for each in corrections) for slip in planted]
    assert sum(found) / len(found) > 0.85


def test_every_pattern_has_a_name_and_a_rule_in_every_language():

    folder = Path(languages.__file__).parent
    used = {rule.pattern for path in folder.glob("*/*.rules") for rule in read_rules(path)[1]}
    assert used <= set(KINDS)
    for language in LANGUAGES:
        phrased = {key for key in PHRASES.phrases[language] if key.startswith("slips.")}
        assert phrased == {f"slips.{pattern}.{part}" for pattern in KINDS for part in ("note", "rule")}


PIECES = "les |a |à |il |l'|ont |est |qui |é|mangé |oeuvre|İ|ß|-|"
PIECES += "的|得|在|高兴|按装|見れ|てる|たり|を|です|。|，|「|」|“|…|\n| |.|😀"


@pytest.mark.parametrize("language", ["fr", "zh", "ja"])
@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=25).map("".join))
def test_slips_quote_the_text_in_order_and_never_overlap(language, text):
    end = 0
    for slip in slips(text, language):
        assert end <= slip.quote.start < slip.quote.end
        assert slip.replacement != slip.quote.text
        end = slip.quote.end
