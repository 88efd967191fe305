"""The title of a generated sheet: the fewest names that say what is on it and no more."""

from agents.exercise.generators.catalogue import SKILLS
from agents.exercise.generators.schema import TOPIC_NAMES
from agents.maths.schema import Locale

_MOST_NAMES = 3
_FAMILIES = [
    (
        "Equations",
        "Équations",
        "linear_equations product_equations square_equations quotient_equations quadratic_equations",
    ),
    ("Quadratics", "Second degré", "factorise_quadratics complete_square quadratic_equations"),
    ("Factorising", "Factorisation", "common_factor factorise_identities factorise_quadratics"),
    ("Percentages", "Pourcentages", "percentages percentage_change successive_changes"),
    ("Vectors", "Vecteurs", "vector_coordinates vector_operations collinearity"),
    ("Statistics", "Statistiques", "means medians spread"),
    ("Probability", "Probabilités", "simple_probability combined_events probability_trees"),
    ("Fractions", "Fractions", "add_fractions multiply_fractions"),
    ("Surds", "Racines carrées", "square_roots rationalise"),
    ("Expanding brackets", "Développement", "expand_brackets expand_identities"),
    ("Identities", "Identités remarquables", "expand_identities factorise_identities"),
    ("Inequalities", "Inéquations", "linear_inequalities sign_tables"),
    ("Straight lines", "Droites", "slopes line_equations"),
    ("Factors and primes", "Arithmétique", "prime_factors common_divisors"),
]


def title(skills: list[str], locale: Locale) -> str:
    groups = [(names[locale], {s for s in SKILLS if SKILLS[s].topic == topic}) for topic, names in TOPIC_NAMES.items()]
    groups += [(french if locale == "fr" else english, set(members.split())) for english, french, members in _FAMILIES]
    left, names = set(skills), {}
    for name, members in groups:
        needed = {skill for skill in members if locale != "fr" or not SKILLS[skill].beyond_seconde} or members
        if needed <= set(skills) and len(members & left) > 1:
            names[min(map(skills.index, members & left))] = name
            left -= members
    names |= {skills.index(skill): SKILLS[skill].names[locale] for skill in left}
    topics = dict.fromkeys(TOPIC_NAMES[SKILLS[skill].topic][locale] for skill in skills)
    for choice in ([names[place] for place in sorted(names)], list(topics)):
        if 1 <= len(choice) <= _MOST_NAMES:
            return " · ".join(choice)
    return "Mathématiques" if locale == "fr" else "Mathematics"
