"""Problems in linked parts, on statistics and probability."""

from fractions import Fraction

from agents.exercise.generators.answering import about, decimal, exact, listing, problem, product, sums
from agents.exercise.generators.draw import Draw, LinkedParts, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.writing import chain, dec, frac, percent, times, total


@skill("statistics", (8, 9, 10), until=11, starts={"france": 9})
def fairground_game(d: Draw) -> LinkedParts:
    sectors, faces = d.by_difficulty(d.pick(4, 5), d.pick(5, 8), d.pick(8, 10)), d.whole(1, 2)
    red, stake = d.whole(1, d.by_difficulty(1, 2, 3)), d.whole(1, 2)
    chance = Fraction(red, sectors) * Fraction(faces, 6)
    players, prize = 6 * sectors * d.whole(4, 10), stake * d.whole(4, 8)
    winners = chance * players
    profit = players * stake - winners * prize
    need(profit > 0)
    d.let(sectors=sectors, red=red, least=7 - faces, stake=d.money(stake), prize=d.money(prize), players=players)
    return problem(
        d,
        exact(
            d,
            chance,
            chain(times(frac(red, sectors), frac(faces, 6)), chance),
            ask="ask_1",
            hint="independent_events.hint",
            kind="equivalent",
            mistakes={
                "slips.added": Fraction(red, sectors) + Fraction(faces, 6),
                "slips.stopped": Fraction(red, sectors),
            },
        ),
        decimal(
            d,
            winners,
            chain(times(chance, players), winners),
            ask="ask_2",
            hint="expected_frequencies.hint",
            follows=f"{players} a",
            mistakes={"slips.other": players - winners},
        ),
        decimal(
            d,
            profit,
            sums(f"{product(players, stake)} - {product(winners, prize)}", profit),
            ask="ask_3",
            hint="hint_3",
            unit=d.currency,
            follows=f"{players * stake} - {prize} b",
            mistakes={"slips.stopped": players * stake, "slips.other": winners * prize},
        ),
    )


@skill("statistics", (7, 8, 9), until=11, starts={"france": 8})
def basketball_scores(d: Draw) -> LinkedParts:
    count = d.by_difficulty(5, 6, 7)
    scores = [d.whole(42, 78) for _ in range(count)]
    points, rise = sum(scores), d.whole(1, 3)
    need(points % count == 0)
    mean = points // count
    wanted = mean + (count + 1) * rise
    d.let(scores=listing(d, scores), rise=rise)
    spread = max(scores) - min(scores)
    last = sums(f"{product(count + 1, mean + rise)} - {points}", wanted)
    return problem(
        d,
        decimal(
            d,
            spread,
            sums(f"{max(scores)} - {min(scores)}", spread),
            ask="ask_1",
            hint="hint_1",
            mistakes={"unsorted": abs(scores[-1] - scores[0]), "slips.stopped": max(scores)},
        ),
        decimal(
            d,
            mean,
            sums(frac(total(*scores), count), frac(points, count), mean),
            ask="ask_2",
            hint="hint_2",
            mistakes={"slips.stopped": points, "median": sorted(scores)[count // 2] if count % 2 else None},
        ),
        decimal(
            d,
            wanted,
            last,
            ask="ask_3",
            hint="changing_means.hint",
            follows=f"b + {(count + 1) * rise}",
            mistakes={"changing_means.mean_of_two": mean + 2 * rise, "slips.stopped": mean + rise},
        ),
    )


@skill("statistics", 11, until=13)
def screening_test(d: Draw) -> LinkedParts:
    people, ill = 10_000, d.by_difficulty(d.pick(5, 10), d.whole(2, 4), 1)
    caught, alarmed = d.whole(90, 99), d.whole(2, 8)
    true, false = ill * caught, (100 - ill) * alarmed
    d.let(people=people, ill=percent(ill), caught=percent(caught), alarmed=percent(alarmed))
    chance = Fraction(true, true + false)
    return problem(
        d,
        decimal(
            d,
            true,
            sums(product(people, Fraction(ill, 100), Fraction(caught, 100)), true),
            ask="ask_1",
            hint="hint_1",
            mistakes={"everyone": 100 * caught, "slips.stopped": 100 * ill},
        ),
        decimal(
            d,
            false,
            sums(product(people, 1 - Fraction(ill, 100), Fraction(alarmed, 100)), false),
            ask="ask_2",
            hint="hint_1",
            mistakes={"everyone": 100 * alarmed, "slips.other": ill * (100 - caught)},
        ),
        decimal(
            d,
            chance,
            about(frac(true, f"{true} + {false}"), chance, 2),
            ask="ask_3",
            hint="hint_3",
            places=2,
            follows="a / (a + b)",
            mistakes={"slips.swapped_condition": Fraction(caught, 100), "slips.both_not_given": Fraction(true, people)},
        ),
    )


@skill("statistics", 12, starts={"france": 13})
def quality_control(d: Draw) -> LinkedParts:
    faulty, size = Fraction(d.whole(2, 8), 100), d.pick(*d.by_difficulty((8, 10, 12), (15, 20), (24, 25, 30)))
    none, one = (1 - faulty) ** size, size * faulty * (1 - faulty) ** (size - 1)
    # The last part must come out the same from the rounded answers as from the exact ones.
    need(round(1000 * none) + round(1000 * one) == round(1000 * (none + one)))
    d.let(faulty=percent(100 * faulty), size=size)
    good = dec(1 - faulty)
    return problem(
        d,
        decimal(
            d,
            none,
            about(f"P(X = 0) = {good}^{{{size}}}", none, 3),
            ask="ask_1",
            hint="binomial_distribution.hint",
            places=3,
            mistakes={"complement": 1 - none, "one_bulb": 1 - faulty},
        ),
        decimal(
            d,
            one,
            about(f"P(X = 1) = {product(size, faulty, f'{good}^{{{size - 1}}}')}", one, 3),
            ask="ask_2",
            hint="binomial_distribution.hint",
            places=3,
            mistakes={"binomial_expansion.no_binomial": one / size, "one_bulb": faulty},
        ),
        decimal(
            d,
            1 - none - one,
            about("1 - P(X = 0) - P(X = 1)", 1 - none - one, 3),
            ask="ask_3",
            hint="hint_3",
            places=3,
            follows="1 - a - b",
            mistakes={"complement": none + one, "one_allowed": 1 - none},
        ),
    )
