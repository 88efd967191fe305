"""Problems in linked parts, on equations, inequalities and quadratics."""

from fractions import Fraction

from agents.exercise.generators.answering import decimal, exact, poly_in, problem, product, sums
from agents.exercise.generators.draw import Draw, LinkedParts, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.writing import bracket, chain, dec, frac, poly, times, total


@skill("functions", (8, 9, 10), until=11, starts={"france": 9})
def two_tariffs(d: Draw) -> LinkedParts:
    scale = d.by_difficulty(1, 1, 2)
    low, gap, even, visits = (
        Fraction(d.whole(3 * scale, 7 * scale), scale),
        d.whole(2, 5),
        d.whole(7, 18),
        d.whole(3, 6),
    )
    high, fee = low + gap, gap * even
    d.let(high=d.money(high), low=d.money(low), fee=d.money(fee), visits=visits)
    member, cost = f"{dec(low)}x + {fee}", fee + visits * low
    steps = f"${dec(high)}x = {member}$", f"${gap}x = {fee}$", f"$x = {even}$"
    return problem(
        d,
        decimal(
            d,
            cost,
            sums(f"{fee} + {product(visits, low)}", cost),
            ask="ask_1",
            hint="hint_1",
            unit=d.currency,
            mistakes={"slips.fixed_part": visits * low, "fee_each": visits * (low + fee)},
        ),
        exact(
            d,
            member,
            f"${member}$",
            ask="ask_2",
            hint="hint_1",
            kind="equivalent",
            mistakes={"slips.fixed_part": f"{dec(low)}x", "fee_each": f"{dec(low + fee)}x"},
        ),
        decimal(
            d,
            even,
            *steps,
            ask="ask_3",
            hint="hint_3",
            mistakes={"slips.moved_sign": fee / (high + low), "forming_inequalities.saving": fee / high},
        ),
        decimal(
            d,
            even * high,
            sums(product(even, high), even * high),
            ask="ask_4",
            hint="hint_4",
            unit=d.currency,
            follows=f"{dec(high)} c",
            mistakes={"slips.fixed_part": even * low},
        ),
    )


@skill("equations", (9, 10, 10), until=11, starts={"france": 11, "china": 8})
def concert_tickets(d: Draw) -> LinkedParts:
    full, adults, children = (
        d.whole(8, 15),
        d.by_difficulty(10, 5, 1) * d.whole(*d.by_difficulty((6, 15), (12, 30), (60, 150))),
        5 * d.whole(8, 24),
    )
    reduced, rise = full - d.whole(3, 5), d.whole(2, 3)
    need(adults != children)
    sold, takings = adults + children, full * adults + reduced * children
    d.let(full=d.money(full), reduced=d.money(reduced), sold=sold, takings=d.money(takings), rise=d.money(rise))
    steps = (
        f"$x + y = {sold}$",
        f"${full}x + {reduced}y = {takings}$",
        d.say("forming_systems.eliminate", step=f"{full - reduced}x = {(full - reduced) * adults}"),
        f"$x = {adults}$",
    )
    more = takings + rise * adults
    return problem(
        d,
        decimal(
            d,
            adults,
            *steps,
            ask="ask_1",
            hint="hint_1",
            mistakes={"slips.other": children, "forming_systems.same_price": Fraction(takings, full)},
        ),
        decimal(
            d,
            children,
            sums(f"{sold} - {adults}", children),
            ask="ask_2",
            hint="hint_2",
            follows=f"{sold} - a",
            mistakes={"slips.other": adults},
        ),
        decimal(
            d,
            more,
            sums(f"{takings} + {product(rise, adults)}", more),
            ask="ask_3",
            hint="hint_3",
            unit=d.currency,
            follows=f"{takings} + {rise} a",
            mistakes={"everyone": takings + rise * sold, "slips.stopped": rise * adults},
        ),
    )


@skill("equations", (9, 10, 10), until=11, starts={"france": 11, "china": 8, "japan": 11})
def goods_lift(d: Draw) -> LinkedParts:
    limit, worker, trolley = 50 * d.whole(8, 16), d.whole(62, 88), 5 * d.whole(3, 8)
    box, boxes = d.by_difficulty(5 * d.whole(4, 8), d.whole(17, 38), d.whole(23, 47)), 10 * d.whole(6, 15)
    base = worker + trolley
    most, spare = divmod(limit - base, box)
    need(spare and boxes % most)
    trips = boxes // most + 1
    d.let(limit=limit, worker=worker, trolley=trolley, box=box, boxes=boxes)
    load = poly(box, base)
    steps = (
        rf"${load} \leq {limit}$",
        rf"$x \leq {frac(limit - base, box)}$",
        d.say("forming_inequalities.greatest", answer=most),
    )
    return problem(
        d,
        exact(
            d,
            load,
            chain(total(f"{box}x", worker, trolley), load),
            ask="ask_1",
            hint="hint_1",
            kind="equivalent",
            mistakes={"slips.fixed_part": poly(box, 0), "two_tariffs.fee_each": poly(box + base, 0)},
        ),
        exact(
            d,
            most,
            *steps,
            ask="ask_2",
            hint="hint_2",
            mistakes={"slips.rounded_wrong_way": most + 1, "slips.fixed_part": limit // box},
        ),
        exact(
            d,
            trips,
            chain(boxes, total(times(most, trips - 1), boxes % most)),
            d.say("forming_inequalities.least", answer=trips),
            ask="ask_3",
            hint="hint_3",
            follows=f"ceil({boxes} / b)",
            mistakes={"slips.rounded_wrong_way": trips - 1},
        ),
    )


@skill("functions", 11, until=12, starts={"china": 10})
def hen_run(d: Draw) -> LinkedParts:
    best = d.whole(*d.by_difficulty((4, 8), (6, 12), (9, 18)))
    gate = d.by_difficulty(0, 0, 1)
    length, area = 4 * best, 2 * best * best
    d.let(fence=length - gate, gate=d.say("gate") if gate else "")
    formula = poly(-2, length, 0)
    square = chain(formula, f"-2{bracket(1, -best)}^2 + {area}")
    return problem(
        d,
        exact(
            d,
            formula,
            chain(f"x({length} - 2x)", formula),
            ask="ask_1",
            hint="hint_1",
            kind="equivalent",
            mistakes={"one_side": poly(-1, length, 0), "slips.stopped": poly(-2, length)},
        ),
        decimal(
            d,
            best,
            square,
            d.say("peak", best=best),
            ask="ask_2",
            hint="hint_2",
            unit="m",
            mistakes={"one_side": 2 * best, "square": Fraction(length, 3)},
        ),
        decimal(
            d,
            area,
            sums(product(best, f"({length} - {product(2, best)})"), area, unit="m²"),
            ask="ask_3",
            hint="hint_3",
            unit="m²",
            follows=f"b ({length} - 2 b)",
            mistakes={"one_side": 3 * best * best, "square": Fraction(best * best)},
        ),
    )


@skill("equations", (10, 11, 11), until=12, starts={"france": 12})
def water_rocket(d: Draw) -> LinkedParts:
    before, landing = Fraction(d.whole(1, 2), 5) if d.difficulty > 1 else Fraction(1), d.whole(2, 6)
    speed, height = 5 * (landing - before), 5 * landing * before
    top = (landing - before) / 2
    peak = height + speed * top / 2
    need(top != 1)
    formula = poly_in("t", -5, speed, height)
    d.let(formula=formula)
    after_one = height + speed - 5
    factorised = f"$-5(t - {landing})(t + {dec(before)}) = 0$"
    vertex = (
        sums("t", frac(f"{landing} - {dec(before)}", 2), top),
        sums("h", f"{product(-5, f'{dec(top)}^2')} + {product(speed, top)} + {dec(height)}", peak, unit="m"),
    )
    return problem(
        d,
        decimal(
            d,
            after_one,
            sums(total(-5, speed, height), after_one, unit="m"),
            ask="ask_1",
            hint="hint_1",
            unit="m",
            mistakes={"wrong_sign": after_one + 10, "slips.fixed_part": speed - 5},
        ),
        decimal(
            d,
            landing,
            factorised,
            d.say("positive", landing=landing),
            ask="ask_2",
            hint="hint_2",
            unit="s",
            mistakes={"factor_theorem.root_sign": before, "at_the_top": top},
        ),
        decimal(
            d,
            peak,
            *vertex,
            ask="ask_3",
            hint="hint_3",
            unit="m",
            mistakes={"slips.where_not_what": top, "slips.fixed_part": peak - height},
        ),
    )
