"""Problems in linked parts, on sequences and calculus."""

import itertools
import math
from fractions import Fraction

from agents.exercise.generators.answering import (
    about,
    decimal,
    exact,
    problem,
    product,
    sums,
)
from agents.exercise.generators.draw import Draw, LinkedParts, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.skills.exponentials import exp
from agents.exercise.generators.writing import chain, dec, frac, percent, poly, times


@skill("sequences", 12)
def theatre_seats(d: Draw) -> LinkedParts:
    first, step, rows = d.whole(14, 30), d.whole(2, 4), d.whole(*d.by_difficulty((10, 15), (16, 24), (22, 32)))
    price, full = d.whole(12, 28), d.by_difficulty(100, 80, 75)
    last = first + (rows - 1) * step
    seats = rows * (first + last) // 2
    need(seats * full % 100 == 0)
    takings = seats * full // 100 * price
    d.let(first=first, step=step, rows=rows, price=d.money(price), full=percent(full))
    return problem(
        d,
        exact(
            d,
            last,
            chain(f"{first} + {times(rows - 1, step)}", last),
            ask="ask_1",
            hint="hint_1",
            mistakes={"slips.one_out": last + step, "arithmetic_sequences.no_start": last - first},
        ),
        exact(
            d,
            seats,
            chain(times(rows, frac(f"{first} + {last}", 2)), seats),
            ask="ask_2",
            hint="sums_of_sequences.hint",
            follows=f"{rows} ({first} + a) / 2",
            mistakes={"forgot_half": 2 * seats, "all_alike": rows * last},
        ),
        decimal(
            d,
            takings,
            sums(product(seats, Fraction(full, 100), price), takings),
            ask="ask_3",
            hint="hint_3",
            unit=d.currency,
            follows=f"{dec(Fraction(full * price, 100))} b",
            mistakes={"slips.stopped": Fraction(seats * full, 100)},
        ),
    )


@skill("sequences", (12, 12, 13))
def club_members(d: Draw) -> LinkedParts:
    leave, start = d.pick(10, 20, 30), 100 * d.whole(3, 8)
    steady = start + 100 * d.whole(2, 6)
    stay, join = 1 - Fraction(leave, 100), steady * leave // 100
    values = list(itertools.accumulate(range(60), lambda members, _: stay * members + join, initial=Fraction(start)))
    target = steady - d.by_difficulty(100, 50, 20)
    years = next(year for year, members in enumerate(values) if members > target)
    need(years > 2 and target - values[years - 1] > 1 and values[years] - target > 1)
    d.let(start=start, leave=percent(leave), join=join, target=target)
    rule = f"{dec(stay)} a + {join}"

    def next_year(year: int) -> str:
        return sums(f"u_{year}", f"{product(stay, values[year - 1])} + {join}", values[year])

    crossing = [about(f"u_{{{year}}}", values[year], 1) for year in (years - 1, years)]
    return problem(
        d,
        decimal(
            d,
            values[1],
            next_year(1),
            ask="ask_1",
            hint="hint_1",
            mistakes={"leavers": (1 - stay) * start + join, "order": stay * (start + join)},
        ),
        decimal(
            d,
            values[2],
            next_year(2),
            ask="ask_2",
            hint="hint_1",
            follows=rule,
            mistakes={"slips.simple_growth": 2 * values[1] - start, "order": stay * (values[1] + join)},
        ),
        exact(d, years, *crossing, ask="ask_3", hint="hint_3", mistakes={"slips.one_out": years - 1}),
        decimal(
            d,
            steady,
            f"$L = {dec(stay)}L + {join}$",
            sums("L", frac(join, dec(1 - stay)), steady),
            ask="ask_4",
            hint="hint_4",
            mistakes={"leavers": join / stay},
        ),
    )


@skill("analysis", 12)
def open_box(d: Draw) -> LinkedParts:
    scale = d.whole(*d.by_difficulty((2, 7), (1, 5), (2, 6)))
    # For a sheet of these shapes, the best cut is a whole number.
    long, short, best = (scale * each for each in d.by_difficulty((6, 6, 1), (16, 10, 2), (8, 5, 1)))
    d.let(long=long, short=short, half=Fraction(short, 2))
    volume = (4, -2 * (long + short), long * short, 0)
    slope = poly(12, -4 * (long + short), long * short)
    other, most = Fraction(long + short, 3) - best, best * (long - 2 * best) * (short - 2 * best)
    roots = d.say("roots", best=best, other=other)
    working = sums(product(best, long - 2 * best, short - 2 * best), most, unit="cm³")
    return problem(
        d,
        exact(
            d,
            poly(*volume),
            chain("V(x)", f"x({long} - 2x)({short} - 2x)", poly(*volume)),
            ask="ask_1",
            hint="hint_1",
            kind="expanded",
            mistakes={"one_corner": poly(1, -long - short, long * short, 0), "base_only": poly(*volume[:-1])},
        ),
        decimal(
            d,
            best,
            chain("V'(x)", slope),
            roots,
            ask="ask_2",
            hint="stationary_points.hint",
            unit="cm",
            mistakes={"stationary_points.other_point": other},
        ),
        decimal(
            d,
            most,
            working,
            ask="ask_3",
            hint="hen_run.hint_3",
            unit="cm³",
            follows=f"b ({long} - 2 b) ({short} - 2 b)",
            mistakes={"one_corner": best * (long - best) * (short - best), "slips.where_not_what": best},
        ),
    )


@skill("analysis", 12, starts={"france": 13, "china": 11, "japan": 13})
def cooling_tea(d: Draw) -> LinkedParts:
    room, gap, rate = d.whole(18, 22), 5 * d.whole(12, 15), Fraction(d.whole(4, 9), 100)
    minutes, target = d.by_difficulty(5, 10, d.whole(6, 14)), 5 * d.whole(8, 11)
    d.let(formula=f"{room} + {gap}{exp(f'-{dec(rate)}t')}", minutes=minutes, target=target)
    later = room + gap * math.exp(-rate * minutes)
    wait = math.log(gap / (target - room)) / rate
    share = frac(target - room, gap)
    solving = f"${exp(f'-{dec(rate)}t')} = {share}$", about(rf"t = -{frac(1, dec(rate))} \ln {share}", wait, 1, "min")
    return problem(
        d,
        decimal(
            d,
            room + gap,
            sums(f"{room} + {gap}{exp(0)}", room + gap, unit="°C"),
            ask="ask_1",
            hint="hint_1",
            unit="°C",
            mistakes={"definite_integrals.at_zero": room, "slips.fixed_part": gap},
        ),
        decimal(
            d,
            later,
            about(f"{room} + {gap}{exp(dec(-rate * minutes))}", later, 1, "°C"),
            ask="ask_2",
            hint="hint_1",
            unit="°C",
            places=1,
            mistakes={"wrong_sign": room + gap * math.exp(rate * minutes), "slips.fixed_part": later - room},
        ),
        decimal(
            d,
            wait,
            *solving,
            ask="ask_3",
            hint="hint_3",
            unit="min",
            places=1,
            mistakes={"slips.fixed_part": math.log(gap / target) / rate, "slips.stopped": wait * rate},
        ),
    )


@skill("analysis", 12, starts={"france": 13, "china": 13})
def braking_train(d: Draw) -> LinkedParts:
    stop = d.pick(*d.by_difficulty((20, 30, 40, 50), (30, 60), (30, 60)))
    speed, degree = (
        d.by_difficulty(stop * Fraction(d.whole(5, 9), 10), Fraction(9 * d.whole(2, 4)), Fraction(9 * d.whole(2, 5))),
        d.by_difficulty(1, 2, 2),
    )
    rate = speed / stop**degree
    body = d.by_difficulty("t", "t^{2}", "t^{2}")
    d.let(formula=f"{dec(speed)} - {dec(rate)}{body}")
    distance = speed * stop * degree / (degree + 1)
    primitive = f"{dec(speed)}t - {dec(rate)}" + rf" \times {frac(f't^{degree + 1}', degree + 1)}"
    integral = sums(rf"\left[{primitive}\right]_{{0}}^{{{stop}}}", distance, unit="m")
    return problem(
        d,
        decimal(
            d,
            stop,
            sums(body, frac(dec(speed), dec(rate)), stop**degree),
            d.say("so", result=f"t = {stop}"),
            ask="ask_1",
            hint="hint_1",
            unit="s",
            mistakes={"forgot_root": stop**degree, "slips.multiplied": speed * rate},
        ),
        decimal(
            d,
            distance,
            integral,
            ask="ask_2",
            hint="hint_2",
            unit="m",
            follows=f"{dec(speed)} a - {dec(rate)} a^{degree + 1} / {degree + 1}",
            mistakes={
                "steady_speed": speed * stop,
                "forgot_half" if degree == 1 else "straight": speed * stop / degree,
            },
        ),
        decimal(
            d,
            distance / stop,
            sums(frac(dec(distance), stop), distance / stop, unit="m/s"),
            ask="ask_3",
            hint="hint_3",
            unit="m/s",
            follows="b / a",
            mistakes={"straight": speed / 2, "steady_speed": speed},
        ),
    )
