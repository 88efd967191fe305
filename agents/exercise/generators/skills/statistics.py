"""Statistics and percentage changes."""

import math
from fractions import Fraction

from agents.exercise.generators.draw import Draw, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.writing import chain, dec, frac, percent, task, times, total


def _series(d: Draw, values: list[int]) -> str:
    return d.either(", ", " ; ").join(f"${value}$" for value in values)


def _about(d: Draw, values: list[int], english: str, french: str) -> str:
    return d.either(
        f"Find the {english} of these values: {_series(d, values)}.",
        f"Déterminer {french} de la série : {_series(d, values)}.",
    )


def _in_order(d: Draw, values: list[int]) -> str:
    return d.either("In order: ", "Dans l'ordre croissant : ") + _series(d, sorted(values)) + "."


@skill("statistics", (7, 8, 9), until=11, starts={"france": 8})
def means(d: Draw) -> Worked:
    values = [d.whole(3, 19) for _ in range(d.pick(4, 5))]
    if d.difficulty == 1:
        mean = Fraction(sum(values), len(values))
        hint = d.either(
            "Add the values, then divide by how many there are.",
            "Additionner les valeurs, puis diviser par leur nombre.",
        )
        steps = [hint, chain(frac(total(*values), len(values)), frac(sum(values), len(values)), dec(mean))]
        return Worked(
            _about(d, values, "mean", "la moyenne"), dec(mean), "equivalent", hint, steps, task("mean", *values)
        )
    if d.difficulty == 2:
        values, counts = sorted(d.shuffled(range(5, 19))[:3]), [d.whole(2, 9) for _ in range(3)]
        need(sum(counts) in (10, 20))
        groups = list(zip(counts, values, strict=True))
        weighted = sum(count * value for count, value in groups)
        said = [
            d.either(f"${count}$ pupils scored ${value}$", f"${count}$ élèves ont eu ${value}$")
            for count, value in groups
        ]
        text = d.either(
            f"In a test, {said[0]}, {said[1]} and {said[2]}. Find the mean score.",
            f"À un contrôle, {said[0]}, {said[1]} et {said[2]}. Calculer la note moyenne.",
        )
        hint = d.either(
            "Multiply each score by its frequency, and divide the total by the number of pupils.",
            "Multiplier chaque note par son effectif, puis diviser le total par le nombre d'élèves.",
        )
        formula, answer = (
            frac(total(*(times(*group) for group in groups)), total(*counts)),
            dec(Fraction(weighted, sum(counts))),
        )
        return Worked(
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
    text = d.either(
        f"Sam's scores are {_series(d, known)}. What must the next score be for the mean to be ${target}$?",
        f"Les notes de Sam sont {_series(d, known)}. Quelle note de plus porterait sa moyenne à ${target}$ ?",
    )
    hint = d.either(
        "What total do all the scores need to reach?", "Quel total toutes les notes doivent-elles atteindre ?"
    )
    needed = chain(times(len(values), target), sum(values))
    steps = [
        d.either(f"The total must be {needed}.", f"Le total doit valoir {needed}."),
        chain(f"{sum(values)} - ({total(*known)})", missing),
    ]
    return Worked(text, str(missing), "reduced", hint, steps)


@skill("statistics", (8, 8, 9), until=11, starts={"france": 9}, leads_to="spread")
def medians(d: Draw) -> Worked:
    values = [
        d.whole(d.by_difficulty(1, 1, -12), d.by_difficulty(20, 30, 15))
        for _ in range(d.by_difficulty(d.pick(5, 7), 6, d.pick(8, 10)))
    ]
    ordered, half = sorted(values), len(values) // 2
    need(values != ordered)
    if len(values) % 2:
        answer = str(ordered[half])
        why = d.either(f"The middle value is ${answer}$.", f"La valeur du milieu est ${answer}$.")
    else:
        low, high = ordered[half - 1 : half + 1]
        need(low and high)
        answer = dec(Fraction(low + high, 2))
        working = chain(frac(total(low, high), 2), answer)
        why = d.either(
            f"Take the mean of the two middle values: {working}.",
            f"On prend la moyenne des deux valeurs centrales : {working}.",
        )
    hint = d.either("Put the values in order first.", "Commencer par ranger les valeurs dans l'ordre croissant.")
    return Worked(
        _about(d, values, "median", "la médiane"),
        answer,
        "equivalent",
        hint,
        [_in_order(d, values), why],
        task("median", *values),
    )


@skill("statistics", (8, 10, 10), starts={"france": 10})
def spread(d: Draw) -> Worked:
    # With 7 or 11 values, the French and English definitions of a quartile agree.
    values = d.shuffled(range(1, 40))[: d.by_difficulty(6, 7, 11)]
    ordered = sorted(values)
    if d.difficulty == 1:
        hint = d.either(
            "Subtract the smallest value from the largest.", "Soustraire la plus petite valeur de la plus grande."
        )
        value = ordered[-1] - ordered[0]
        steps = [hint, chain(f"{ordered[-1]} - {ordered[0]}", value)]
        return Worked(
            _about(d, values, "range", "l'étendue"), str(value), "reduced", hint, steps, task("range", *values)
        )
    ranks = [math.ceil(len(values) * quarter / 4) for quarter in (1, 3)]
    lower, upper = (ordered[rank - 1] for rank in ranks)
    found = [
        d.either(
            f"$Q_{n}$ is value number ${rank}$, which is ${value}$.",
            f"$Q_{n}$ est la valeur de rang ${rank}$, soit ${value}$.",
        )
        for n, rank, value in zip((1, 3), ranks, (lower, upper), strict=True)
    ]
    hint = d.either(
        "Put the values in order. The quartiles stand a quarter and three quarters of the way along.",
        "Ranger les valeurs. $Q_1$ est la première qui atteint le quart de l'effectif, et $Q_3$ les trois quarts.",
    )
    if d.difficulty == 2:
        return Worked(
            _about(d, values, "lower quartile", "le premier quartile"),
            str(lower),
            "reduced",
            hint,
            [_in_order(d, values), found[0]],
        )
    steps = [_in_order(d, values), *found, chain("Q_3 - Q_1", f"{upper} - {lower}", upper - lower)]
    return Worked(
        _about(d, values, "interquartile range", "l'écart interquartile"), str(upper - lower), "reduced", hint, steps
    )


def _change(d: Draw, rate: int) -> str:
    verb = d.either("rises by", "augmente de") if rate > 0 else d.either("falls by", "baisse de")
    return f"{verb} ${percent(abs(rate))}$"


def _multiplier(d: Draw, rate: int) -> tuple[str, str]:
    value = dec(1 + Fraction(rate, 100))
    working = chain(total(1, "-" * (rate < 0) + frac(abs(rate), 100)), value)
    return value, d.either(f"The multiplier is {working}.", f"Le coefficient multiplicateur est {working}.")


@skill("statistics", (8, 9, 10), starts={"france": 9}, leads_to="successive_changes")
def percentage_change(d: Draw) -> Worked:
    rate, before = 5 * d.signed(12), 20 * d.whole(2, 20)
    need(before != 100)
    after, (multiplier, why) = before * (100 + rate) // 100, _multiplier(d, rate)
    if d.difficulty == 2:
        text = d.either(
            f"A price goes from £{before} to £{after}. Find the percentage change, with its sign.",
            f"Un prix passe de {before} € à {after} €. Calculer le taux d'évolution en pourcentage, avec son signe.",
        )
        hint = d.either("Divide the change by the starting price.", "Diviser la variation par le prix de départ.")
        formula = frac(f"{after} - {before}", before)
        steps = [hint, chain(formula, dec(Fraction(rate, 100)), percent(rate))]
        return Worked(text, percent(rate), "equivalent", hint, steps, task("word_problem", formula))
    if d.difficulty == 1:
        text = d.either(
            f"A price of £{before} {_change(d, rate)}. Find the new price.",
            f"Un prix de {before} € {_change(d, rate)}. Calculer le nouveau prix.",
        )
        hint = d.either(
            "Turn the percentage into a multiplier.", "Traduire le pourcentage par un coefficient multiplicateur."
        )
        formula, value = times(before, multiplier), after
    else:
        text = d.either(
            f"A price {_change(d, rate)}, to £{after}. Find the original price.",
            f"Un prix {_change(d, rate)} et passe à {after} €. Calculer le prix initial.",
        )
        hint = d.either(
            "To undo a change, divide by its multiplier.",
            "Pour retrouver la valeur de départ, diviser par le coefficient multiplicateur.",
        )
        formula, value = frac(after, multiplier), before
    return Worked(text, str(value), "reduced", hint, [why, chain(formula, value)], task("word_problem", formula))


@skill("statistics", 10, starts={"france": 11})
def successive_changes(d: Draw) -> Worked:
    rates = [10 * d.easy(6), d.by_difficulty(10, 5, 10) * d.easy(6), *[10 * d.signed(5)] * (d.difficulty == 3)]
    need(d.difficulty == 1 or min(rates) < 0 < max(rates))
    overall = math.prod(1 + Fraction(rate, 100) for rate in rates)
    changes = d.either(", then ", ", puis ").join(_change(d, rate) for rate in rates)
    text = d.either(
        f"A price {changes}. Find the overall percentage change, with its sign.",
        f"Un prix {changes}. Calculer le taux d'évolution global en pourcentage, avec son signe.",
    )
    hint = d.either(
        "Percentages do not add up: multiply the multipliers.",
        "Les pourcentages ne s'ajoutent pas : multiplier les coefficients multiplicateurs.",
    )
    product, answer = times(*(_multiplier(d, rate)[0] for rate in rates)), percent(100 * (overall - 1))
    steps = [hint, chain(product, dec(overall)), chain(f"{dec(overall)} - 1", dec(overall - 1), answer)]
    return Worked(text, answer, "equivalent", hint, steps, task("word_problem", f"{product} - 1"))
