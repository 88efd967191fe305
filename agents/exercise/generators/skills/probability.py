"""Probability."""

from fractions import Fraction

from agents.exercise.generators.draw import Draw, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.writing import chain, dec, frac, num, task, times, total


def _bag(d: Draw, red: int, blue: int, green: int = 0) -> str:
    if green:
        return d.either(
            f"A bag holds ${red}$ red, ${blue}$ blue and ${green}$ green balls.",
            f"Une urne contient ${red}$ boules rouges, ${blue}$ bleues et ${green}$ vertes.",
        )
    return d.either(
        f"A bag holds ${red}$ red and ${blue}$ blue balls.",
        f"Une urne contient ${red}$ boules rouges et ${blue}$ bleues.",
    )


@skill("statistics", (7, 8, 9), until=11, starts={"france": 8, "china": 9, "japan": 9}, leads_to="probability_trees")
def simple_probability(d: Draw) -> Worked:
    hint = d.either(
        "Divide the number of favourable outcomes by the number of possible ones.",
        "Diviser le nombre d'issues favorables par le nombre total d'issues.",
    )
    if d.difficulty < 3:
        red, blue, green = (d.whole(2, 9) for _ in range(3))
        good, every = d.by_difficulty(red, blue + green), red + blue + green
        text = _bag(d, red, blue, green) + d.either(
            f" One is drawn at random. What is the probability that it is {d.by_difficulty('red', 'not red')}?",
            f" On en tire une au hasard. Quelle est la probabilité qu'elle "
            f"{d.by_difficulty('soit', 'ne soit pas')} rouge ?",
        )
    else:
        sides = d.pick(4, 6, 6, 8)
        target, at_least = d.whole(3, 2 * sides - 1), d.pick(True, False)
        sums = [a + b for a in range(1, sides + 1) for b in range(1, sides + 1)]
        good, every = sum(value >= target if at_least else value == target for value in sums), len(sums)
        text = d.either(
            f"Two fair dice numbered $1$ to ${sides}$ are rolled. "
            f"What is the probability that their total is {'at least ' * at_least}${target}$?",
            f"On lance deux dés équilibrés numérotés de $1$ à ${sides}$. "
            f"Quelle est la probabilité que la somme soit {'au moins ' * at_least}égale à ${target}$ ?",
        )
        hint = (
            d.either("Make a two-way table of the totals. ", "Dresser un tableau à double entrée des sommes. ") + hint
        )
    why = d.either(
        f"Equally likely outcomes: ${every}$. Favourable ones: ${good}$.",
        f"Il y a ${every}$ issues équiprobables, dont ${good}$ favorables.",
    )
    value = Fraction(good, every)
    return Worked(
        text,
        num(value),
        "equivalent",
        hint,
        [why, chain("p", frac(good, every), value)],
        task("word_problem", frac(good, every)),
    )


@skill("statistics", 11, leads_to="probability_trees")
def combined_events(d: Draw) -> Worked:
    unit = Fraction(1, d.by_difficulty(10, 20, 20))
    both, only_a, only_b = (unit * d.whole(1, d.by_difficulty(4, 8, 8)) for _ in range(3))
    need(both + only_a + only_b < 1)
    a, b, meet, join = dec(both + only_a), dec(both + only_b), dec(both), dec(both + only_a + only_b)
    cap, cup = r"P(A \cap B)", r"P(A \cup B)"
    known, value, wanted, answer = (cup, join, cap, meet) if d.difficulty == 2 else (cap, meet, cup, join)
    hint = d.either("Use", "Utiliser") + f" ${cup} = P(A) + P(B) - {cap}$."
    formula = f"{a} + {b} - {value}"
    steps, ask = [hint, chain(wanted, formula, answer)], d.either(f"Find ${wanted}$.", f"Calculer ${wanted}$.")
    if d.difficulty == 3:
        ask = d.either(
            "Find the probability that neither happens.", "Calculer la probabilité qu'aucun des deux ne se réalise."
        )
        formula, answer = f"1 - ({formula})", dec(1 - both - only_a - only_b)
        opposite = d.either(
            r"The event is the complement of $A \cup B$.", r"C'est l'événement contraire de $A \cup B$."
        )
        hint, steps = f"{opposite} {hint}", [*steps, opposite, chain(f"1 - {join}", answer)]
    text = d.either(
        f"Two events have $P(A) = {a}$, $P(B) = {b}$ and ${known} = {value}$. {ask}",
        f"Deux événements vérifient $P(A) = {a}$, $P(B) = {b}$ et ${known} = {value}$. {ask}",
    )
    return Worked(text, answer, "equivalent", hint, steps, task("word_problem", formula))


@skill("statistics", 10)
def probability_trees(d: Draw) -> Worked:
    red, blue = d.whole(2, 7), d.whole(2, 7)
    every, gone = red + blue, int(d.difficulty > 1)
    how = d.either("without replacement", "sans remise") if gone else d.either("with replacement", "avec remise")
    event = (
        d.either("they are of different colours", "de couleurs différentes")
        if d.difficulty == 3
        else d.either("both are red", "toutes les deux rouges")
    )
    text = _bag(d, red, blue) + d.either(
        f" Two are drawn at random, one after the other, {how}. What is the probability that {event}?",
        f" On en tire deux au hasard, successivement et {how}. Quelle est la probabilité qu'elles soient {event} ?",
    )
    paths = [(red, blue), (blue, red)] if d.difficulty == 3 else [(red, red - gone)]
    formula = total(*(times(frac(first, every), frac(second, every - gone)) for first, second in paths))
    good, possible = sum(first * second for first, second in paths), every * (every - gone)
    hint = d.either(
        "Draw a tree, and multiply along the branches.",
        "Construire un arbre, et multiplier les probabilités le long des branches.",
    )
    why = d.either(
        f"The second ball is drawn from ${every - gone}$.", f"La seconde boule est tirée parmi ${every - gone}$."
    )
    if d.difficulty == 3:
        why += d.either(
            " There are two ways: red then blue, or blue then red.",
            " Il y a deux chemins : rouge puis bleue, ou bleue puis rouge.",
        )
    value = Fraction(good, possible)
    return Worked(
        text,
        num(value),
        "equivalent",
        hint,
        [why, chain("p", formula, frac(good, possible), value)],
        task("word_problem", formula),
    )
