import pytest

from agents.grading.languages.remarks import judge_writing
from agents.grading.manuscript import Manuscript
from agents.language import LANGUAGES

ARGUED = """Faut-il un uniforme ?
Je pense que l'uniforme est utile. Nous verrons pourquoi.
D'abord, il apaise la cour, car personne ne compare les marques. Par exemple, mon ancien collège l'a adopté. Cela \
montre qu'il fonctionne.
Certes, il coûte cher. Cependant, il dure longtemps.
En conclusion, je suis pour l'uniforme."""
ASSERTED = (
    "Je pense que l'uniforme est utile pour tous les élèves de notre collège. Les vêtements de marque coûtent cher aux "
    "familles. Les élèves se moquent des autres dans la cour de récréation. De plus, le matin on perd du temps devant "
    "son armoire. Je pense que tout le monde serait plus calme en classe et dans les couloirs. Les adultes seraient "
    "contents de nous voir tous habillés de la même façon. Les parents aussi seraient contents de ce changement."
)
TOLD = "那天放学后，我去了公园。\n突然下起了雨，我很难过。\n后来雨停了，我回家了。"


def remarks(text, language, reader="en"):
    verdicts = judge_writing(Manuscript.of(text), language, reader).values()
    return (
        {note.kind: note for verdict in verdicts for note in verdict.strengths},
        {note.kind: note for verdict in verdicts for note in verdict.next_steps},
    )


def test_an_argued_essay_is_praised_on_the_sentences_that_earn_it():
    strengths, steps = remarks(ARGUED, "fr")
    assert strengths["answers_objection"].quote.text == "Certes, il coûte cher."
    assert strengths["example"].quote.text.startswith("Par exemple")
    assert "4" in strengths["paragraphed"].text
    assert not {"conclude", "add_example", "other_side", "one_block"} & set(steps)


def test_a_block_of_assertions_is_told_where_to_break_and_what_to_add():
    strengths, steps = remarks(ASSERTED, "fr")
    assert steps["one_block"].quote.text.startswith("De plus")
    assert {"conclude", "add_example", "add_reason", "other_side"} <= set(steps)
    assert set(strengths) == {"position"}


def test_a_story_is_not_asked_for_an_argument():
    _, steps = remarks(TOLD, "zh")
    assert set(steps) == {"show_feeling", "reflect", "add_speech"}
    assert "很难过" in steps["show_feeling"].text


@pytest.mark.parametrize("reader", LANGUAGES)
def test_suggested_words_are_in_the_essays_language_whoever_reads(reader):
    assert "En conclusion" in remarks(ASSERTED, "fr", reader)[1]["conclude"].text


def test_a_title_alone_gets_no_remarks():
    assert judge_writing(Manuscript.of("私の夢"), "ja", "ja") == {}
