from functools import cache

import pytest

from agents.exercise.curriculum.search import search
from agents.exercise.curriculum.sections import CurriculumParagraph, split_curriculum
from agents.exercise.curriculum.shipped import SHIPPED, shipped_curriculum
from agents.model.prompts import fenced
from agents.model.tokens import estimate_tokens
from bot.media.curriculum import parse_curriculum
from tests.shared_data import shared_path

ENGLAND, OLD, NEW = "en_england_ks4.md", "fr_seconde_maths_2019.pdf", "fr_seconde_maths_2026.txt"
AS_TYPED = "Rédige moi un exercice de 5 ou 6 questions sur la partie Nombres et calculs"


@cache
def load(name):
    if name in SHIPPED:
        return shipped_curriculum(name)
    return parse_curriculum(name, shared_path(f"curriculum/{name}").read_bytes())


@pytest.mark.parametrize(
    ("name", "request_", "heading", "page", "quoted"),
    [
        (ENGLAND, "quadratic equations", "Algebra", None, "Solve quadratic equations"),
        (ENGLAND, "5 questions on Number", "Number", None, "standard form"),
        (ENGLAND, "circle theorems", "Geometry", None, "standard circle theorems"),
        (ENGLAND, "tree diagrams", "Probability", None, "combined events"),
        (ENGLAND, "compound interest", "Ratio", None, "growth and decay"),
        (ENGLAND, "box plots for year 10", "Statistics", None, "box plots"),
        (OLD, AS_TYPED, "Nombres et calculs", 5, "Intervalles de ℝ"),
        (OLD, "vecteurs colinéaires", "vecteurs du plan", 9, "Déterminant"),
        (OLD, "équations de droites", "droites du plan", 10, "équation réduite"),
        (OLD, "nombres premiers", "nombre premier", 7, "est premier"),
        (OLD, "taux d'évolution", "information chiffrée", 13, "évolution réciproque"),
        (OLD, "boucles en Python", "instructions élémentaires", 15, "Boucle bornée"),
        (NEW, AS_TYPED, "Nombres et calculs", 7, "racines carrées"),
        (NEW, "probabilites conditionnelles", "› Probabilités", 14, "pas un attendu"),
        (NEW, "valeur absolue et intervalles", "Nombres réels", 8, "hors programme"),
        (NEW, "tableau de variations", "Variations", 12, "Maximum, minimum"),
        (NEW, "écart type", "statistique descriptive", 13, "dispersion"),
        (NEW, "équations de droites", "Droites du plan", 10, "Vecteur directeur"),
        ("fr-seconde-2026", "vecteurs", "Vecteurs", None, "produit scalaire est hors programme"),
        ("england-ks4", "surds", "Number", None, "rationalising"),
    ],
)
def test_the_right_section_comes_first_within_a_quarter_of_the_tokens(name, request_, heading, page, quoted):
    curriculum = load(name)
    excerpt = search(curriculum, request_)
    assert heading in excerpt.sources["S1"].heading
    assert page is None or page in excerpt.sources["S1"].pages
    assert quoted in excerpt.text
    assert estimate_tokens(fenced("curriculum", excerpt.text)) <= curriculum.tokens / 4


@pytest.mark.parametrize("name", [ENGLAND, OLD, NEW, *SHIPPED])
def test_no_request_exceeds_the_quarter(name):
    curriculum = load(name)
    requests = ["", "zzz", " ".join(curriculum.headings), *curriculum.headings]
    assert max(estimate_tokens(search(curriculum, request).text) for request in requests) <= curriculum.tokens / 4


def test_a_request_in_another_language_is_found_through_related_names():
    assert not search(load("england-ks4"), "向量").matched
    assert "Vectors" in search(load("england-ks4"), "向量", ["Vectors"]).sources["S1"].heading


def test_chinese_is_searched_without_spaces():
    chapters = {"数与式": "理解有理数的意义。", "方程": "能解一元二次方程。", "图形": "掌握勾股定理。"}
    paragraphs = [
        p for name, text in chapters.items() for p in (CurriculumParagraph(name, 1), CurriculumParagraph(text))
    ]
    assert search(split_curriculum("课标", paragraphs), "出5道关于勾股定理的题").sources["S1"].heading == "图形"


def test_a_document_with_no_headings_is_cited_by_page():
    pages = [
        CurriculumParagraph(f"Pupils study {topic}. " * 60, page=n)
        for n, topic in enumerate(["Rome", "Tudors"] + ["art"] * 9, 1)
    ]
    excerpt = search(split_curriculum("History", pages), "the Tudors")
    assert (excerpt.sources["S1"].heading, excerpt.sources["S1"].pages) == ("History", [2])
