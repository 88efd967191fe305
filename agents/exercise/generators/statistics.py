"""Statistics, percentage changes and probability."""

import math
from fractions import Fraction

from agents.exercise.generators.writing import Draft, Draw, chain, dec, frac, need, num, percent, task, times, total


def _series(d: Draw, values: list[int]) -> str:
    return d.say(", ", " ; ").join(f"${value}$" for value in values)


def _about(d: Draw, values: list[int], english: str, french: str) -> str:
    return d.say(
        f"Find the {english} of these values: {_series(d, values)}.",
        f"Déterminer {french} de la série : {_series(d, values)}.",
    )


def _in_order(d: Draw, values: list[int]) -> str:
    return d.say("In order: ", "Dans l'ordre croissant : ") + _series(d, sorted(values)) + "."


def means(d: Draw) -> Draft:
    values = [d.whole(3, 19) for _ in range(d.pick(4, 5))]
    if d.level == 1:
        mean = Fraction(sum(values), len(values))
        hint = d.say(
            "Add the values, then divide by how many there are.",
            "Additionner les valeurs, puis diviser par leur nombre.",
        )
        steps = [hint, chain(frac(total(*values), len(values)), frac(sum(values), len(values)), dec(mean))]
        return Draft(
            _about(d, values, "mean", "la moyenne"), dec(mean), "equivalent", hint, steps, task("mean", *values)
        )
    if d.level == 2:
        values, counts = sorted(d.shuffled(range(5, 19))[:3]), [d.whole(2, 9) for _ in range(3)]
        need(sum(counts) in (10, 20))
        groups = list(zip(counts, values, strict=True))
        weighted = sum(count * value for count, value in groups)
        said = [
            d.say(f"${count}$ pupils scored ${value}$", f"${count}$ élèves ont eu ${value}$") for count, value in groups
        ]
        text = d.say(
            f"In a test, {said[0]}, {said[1]} and {said[2]}. Find the mean score.",
            f"À un contrôle, {said[0]}, {said[1]} et {said[2]}. Calculer la note moyenne.",
        )
        hint = d.say(
            "Multiply each score by its frequency, and divide the total by the number of pupils.",
            "Multiplier chaque note par son effectif, puis diviser le total par le nombre d'élèves.",
        )
        formula, answer = (
            frac(total(*(times(*group) for group in groups)), total(*counts)),
            dec(Fraction(weighted, sum(counts))),
        )
        return Draft(
            text,
            answer,
            "equivalent",
            hint,
            [hint, chain(formula, frac(weighted, sum(counts)), answer)],
            task("word_problem", formula),
        )
    need(sum(values) % len(values) == 0)
    *known, missing = values
    target = sum(values) // len(values)
    text = d.say(
        f"Sam's scores are {_series(d, known)}. What must the next score be for the mean to be ${target}$?",
        f"Les notes de Sam sont {_series(d, known)}. Quelle note de plus porterait sa moyenne à ${target}$ ?",
    )
    hint = d.say("What total do all the scores need to reach?", "Quel total toutes les notes doivent-elles atteindre ?")
    needed = chain(times(len(values), target), sum(values))
    steps = [
        d.say(f"The total must be {needed}.", f"Le total doit valoir {needed}."),
        chain(f"{sum(values)} - ({total(*known)})", missing),
    ]
    return Draft(text, str(missing), "reduced", hint, steps)


def medians(d: Draw) -> Draft:
    values = [
        d.whole(d.by_level(1, 1, -12), d.by_level(20, 30, 15))
        for _ in range(d.by_level(d.pick(5, 7), 6, d.pick(8, 10)))
    ]
    ordered, half = sorted(values), len(values) // 2
    need(values != ordered)
    if len(values) % 2:
        answer = str(ordered[half])
        why = d.say(f"The middle value is ${answer}$.", f"La valeur du milieu est ${answer}$.")
    else:
        low, high = ordered[half - 1 : half + 1]
        need(low and high)
        answer = dec(Fraction(low + high, 2))
        working = chain(frac(total(low, high), 2), answer)
        why = d.say(
            f"Take the mean of the two middle values: {working}.",
            f"On prend la moyenne des deux valeurs centrales : {working}.",
        )
    hint = d.say("Put the values in order first.", "Commencer par ranger les valeurs dans l'ordre croissant.")
    return Draft(
        _about(d, values, "median", "la médiane"),
        answer,
        "equivalent",
        hint,
        [_in_order(d, values), why],
        task("median", *values),
    )


def spread(d: Draw) -> Draft:
    # With 7 or 11 values, the French and English definitions of a quartile agree.
    values = d.shuffled(range(1, 40))[: d.by_level(6, 7, 11)]
    ordered = sorted(values)
    if d.level == 1:
        hint = d.say(
            "Subtract the smallest value from the largest.", "Soustraire la plus petite valeur de la plus grande."
        )
        value = ordered[-1] - ordered[0]
        steps = [hint, chain(f"{ordered[-1]} - {ordered[0]}", value)]
        return Draft(
            _about(d, values, "range", "l'étendue"), str(value), "reduced", hint, steps, task("range", *values)
        )
    ranks = [math.ceil(len(values) * quarter / 4) for quarter in (1, 3)]
    lower, upper = (ordered[rank - 1] for rank in ranks)
    found = [
        d.say(
            f"$Q_{n}$ is value number ${rank}$, which is ${value}$.",
            f"$Q_{n}$ est la valeur de rang ${rank}$, soit ${value}$.",
        )
        for n, rank, value in zip((1, 3), ranks, (lower, upper), strict=True)
    ]
    hint = d.say(
        "Put the values in order. The quartiles stand a quarter and three quarters of the way along.",
        "Ranger les valeurs. $Q_1$ est la première qui atteint le quart de l'effectif, et $Q_3$ les trois quarts.",
    )
    if d.level == 2:
        return Draft(
            _about(d, values, "lower quartile", "le premier quartile"),
            str(lower),
            "reduced",
            hint,
            [_in_order(d, values), found[0]],
        )
    steps = [_in_order(d, values), *found, chain("Q_3 - Q_1", f"{upper} - {lower}", upper - lower)]
    return Draft(
        _about(d, values, "interquartile range", "l'écart interquartile"), str(upper - lower), "reduced", hint, steps
    )


def _change(d: Draw, rate: int) -> str:
    verb = d.say("rises by", "augmente de") if rate > 0 else d.say("falls by", "baisse de")
    return f"{verb} ${percent(abs(rate))}$"


def _multiplier(d: Draw, rate: int) -> tuple[str, str]:
    value = dec(1 + Fraction(rate, 100))
    working = chain(total(1, "-" * (rate < 0) + frac(abs(rate), 100)), value)
    return value, d.say(f"The multiplier is {working}.", f"Le coefficient multiplicateur est {working}.")


def percentage_change(d: Draw) -> Draft:
    rate, before = 5 * d.signed(12), 20 * d.whole(2, 20)
    need(before != 100)
    after, (multiplier, why) = before * (100 + rate) // 100, _multiplier(d, rate)
    if d.level == 2:
        text = d.say(
            f"A price goes from £{before} to £{after}. Find the percentage change, with its sign.",
            f"Un prix passe de {before} € à {after} €. Calculer le taux d'évolution en pourcentage, avec son signe.",
        )
        hint = d.say("Divide the change by the starting price.", "Diviser la variation par le prix de départ.")
        formula = frac(f"{after} - {before}", before)
        steps = [hint, chain(formula, dec(Fraction(rate, 100)), percent(rate))]
        return Draft(text, percent(rate), "equivalent", hint, steps, task("word_problem", formula))
    if d.level == 1:
        text = d.say(
            f"A price of £{before} {_change(d, rate)}. Find the new price.",
            f"Un prix de {before} € {_change(d, rate)}. Calculer le nouveau prix.",
        )
        hint = d.say(
            "Turn the percentage into a multiplier.", "Traduire le pourcentage par un coefficient multiplicateur."
        )
        formula, value = times(before, multiplier), after
    else:
        text = d.say(
            f"A price {_change(d, rate)}, to £{after}. Find the original price.",
            f"Un prix {_change(d, rate)} et passe à {after} €. Calculer le prix initial.",
        )
        hint = d.say(
            "To undo a change, divide by its multiplier.",
            "Pour retrouver la valeur de départ, diviser par le coefficient multiplicateur.",
        )
        formula, value = frac(after, multiplier), before
    return Draft(text, str(value), "reduced", hint, [why, chain(formula, value)], task("word_problem", formula))


def successive_changes(d: Draw) -> Draft:
    rates = [10 * d.easy(6), d.by_level(10, 5, 10) * d.easy(6), *[10 * d.signed(5)] * (d.level == 3)]
    need(d.level == 1 or min(rates) < 0 < max(rates))
    overall = math.prod(1 + Fraction(rate, 100) for rate in rates)
    changes = d.say(", then ", ", puis ").join(_change(d, rate) for rate in rates)
    text = d.say(
        f"A price {changes}. Find the overall percentage change, with its sign.",
        f"Un prix {changes}. Calculer le taux d'évolution global en pourcentage, avec son signe.",
    )
    hint = d.say(
        "Percentages do not add up: multiply the multipliers.",
        "Les pourcentages ne s'ajoutent pas : multiplier les coefficients multiplicateurs.",
    )
    product, answer = times(*(_multiplier(d, rate)[0] for rate in rates)), percent(100 * (overall - 1))
    steps = [hint, chain(product, dec(overall)), chain(f"{dec(overall)} - 1", dec(overall - 1), answer)]
    return Draft(text, answer, "equivalent", hint, steps, task("word_problem", f"{product} - 1"))


def _bag(d: Draw, red: int, blue: int, green: int = 0) -> str:
    if green:
        return d.say(
            f"A bag holds ${red}$ red, ${blue}$ blue and ${green}$ green balls.",
            f"Une urne contient ${red}$ boules rouges, ${blue}$ bleues et ${green}$ vertes.",
        )
    return d.say(
        f"A bag holds ${red}$ red and ${blue}$ blue balls.",
        f"Une urne contient ${red}$ boules rouges et ${blue}$ bleues.",
    )


def simple_probability(d: Draw) -> Draft:
    hint = d.say(
        "Divide the number of favourable outcomes by the number of possible ones.",
        "Diviser le nombre d'issues favorables par le nombre total d'issues.",
    )
    if d.level < 3:
        red, blue, green = (d.whole(2, 9) for _ in range(3))
        good, every = d.by_level(red, blue + green), red + blue + green
        text = _bag(d, red, blue, green) + d.say(
            f" One is drawn at random. What is the probability that it is {d.by_level('red', 'not red')}?",
            f" On en tire une au hasard. Quelle est la probabilité qu'elle {d.by_level('soit', 'ne soit pas')} rouge ?",
        )
    else:
        sides = d.pick(4, 6, 6, 8)
        target, at_least = d.whole(3, 2 * sides - 1), d.pick(True, False)
        sums = [a + b for a in range(1, sides + 1) for b in range(1, sides + 1)]
        good, every = sum(value >= target if at_least else value == target for value in sums), len(sums)
        text = d.say(
            f"Two fair dice numbered $1$ to ${sides}$ are rolled. "
            f"What is the probability that their total is {'at least ' * at_least}${target}$?",
            f"On lance deux dés équilibrés numérotés de $1$ à ${sides}$. "
            f"Quelle est la probabilité que la somme soit {'au moins ' * at_least}égale à ${target}$ ?",
        )
        hint = d.say("Make a two-way table of the totals. ", "Dresser un tableau à double entrée des sommes. ") + hint
    why = d.say(
        f"Equally likely outcomes: ${every}$. Favourable ones: ${good}$.",
        f"Il y a ${every}$ issues équiprobables, dont ${good}$ favorables.",
    )
    value = Fraction(good, every)
    return Draft(
        text,
        num(value),
        "equivalent",
        hint,
        [why, chain("p", frac(good, every), value)],
        task("word_problem", frac(good, every)),
    )


def combined_events(d: Draw) -> Draft:
    unit = Fraction(1, d.by_level(10, 20, 20))
    both, only_a, only_b = (unit * d.whole(1, d.by_level(4, 8, 8)) for _ in range(3))
    need(both + only_a + only_b < 1)
    a, b, meet, join = dec(both + only_a), dec(both + only_b), dec(both), dec(both + only_a + only_b)
    cap, cup = r"P(A \cap B)", r"P(A \cup B)"
    known, value, wanted, answer = (cup, join, cap, meet) if d.level == 2 else (cap, meet, cup, join)
    hint = d.say("Use", "Utiliser") + f" ${cup} = P(A) + P(B) - {cap}$."
    formula = f"{a} + {b} - {value}"
    steps, ask = [hint, chain(wanted, formula, answer)], d.say(f"Find ${wanted}$.", f"Calculer ${wanted}$.")
    if d.level == 3:
        ask = d.say(
            "Find the probability that neither happens.", "Calculer la probabilité qu'aucun des deux ne se réalise."
        )
        formula, answer = f"1 - ({formula})", dec(1 - both - only_a - only_b)
        opposite = d.say(r"The event is the complement of $A \cup B$.", r"C'est l'événement contraire de $A \cup B$.")
        hint, steps = f"{opposite} {hint}", [*steps, opposite, chain(f"1 - {join}", answer)]
    text = d.say(
        f"Two events have $P(A) = {a}$, $P(B) = {b}$ and ${known} = {value}$. {ask}",
        f"Deux événements vérifient $P(A) = {a}$, $P(B) = {b}$ et ${known} = {value}$. {ask}",
    )
    return Draft(text, answer, "equivalent", hint, steps, task("word_problem", formula))


def probability_trees(d: Draw) -> Draft:
    red, blue = d.whole(2, 7), d.whole(2, 7)
    every, gone = red + blue, int(d.level > 1)
    how = d.say("without replacement", "sans remise") if gone else d.say("with replacement", "avec remise")
    event = (
        d.say("they are of different colours", "de couleurs différentes")
        if d.level == 3
        else d.say("both are red", "toutes les deux rouges")
    )
    text = _bag(d, red, blue) + d.say(
        f" Two are drawn at random, one after the other, {how}. What is the probability that {event}?",
        f" On en tire deux au hasard, successivement et {how}. Quelle est la probabilité qu'elles soient {event} ?",
    )
    paths = [(red, blue), (blue, red)] if d.level == 3 else [(red, red - gone)]
    formula = total(*(times(frac(first, every), frac(second, every - gone)) for first, second in paths))
    good, possible = sum(first * second for first, second in paths), every * (every - gone)
    hint = d.say(
        "Draw a tree, and multiply along the branches.",
        "Construire un arbre, et multiplier les probabilités le long des branches.",
    )
    why = d.say(
        f"The second ball is drawn from ${every - gone}$.", f"La seconde boule est tirée parmi ${every - gone}$."
    )
    if d.level == 3:
        why += d.say(
            " There are two ways: red then blue, or blue then red.",
            " Il y a deux chemins : rouge puis bleue, ou bleue puis rouge.",
        )
    value = Fraction(good, possible)
    return Draft(
        text,
        num(value),
        "equivalent",
        hint,
        [why, chain("p", formula, frac(good, possible), value)],
        task("word_problem", formula),
    )
