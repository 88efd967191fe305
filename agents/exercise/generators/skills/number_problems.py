"""Problems in linked parts, on number, ratio and measures."""

import math
from fractions import Fraction
from functools import partial

from agents.exercise.generators.answering import about, decimal, exact, problem, product, quotient, someone, sums
from agents.exercise.generators.draw import Draw, LinkedParts, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.skills.proportion import multiplier
from agents.exercise.generators.writing import chain, dec, frac, num, percent, times, total


@skill("numbers", 7, until=9)
def school_trip(d: Draw) -> LinkedParts:
    pupils, adults, seats = (
        d.whole(*d.by_difficulty((60, 110), (100, 180), (150, 260))),
        d.whole(6, 12),
        d.pick(48, 52, 55),
    )
    hire, ticket = 10 * d.whole(28, 45), Fraction(d.whole(9, 17), 2) if d.difficulty > 1 else Fraction(d.whole(4, 9))
    full, left = divmod(pupils + adults, seats)
    need(left)
    cost = (full + 1) * hire + pupils * ticket
    d.let(pupils=pupils, adults=adults, seats=seats, hire=d.money(hire), ticket=d.money(ticket))
    coaches = chain(total(pupils, adults), total(times(seats, full), left)), d.say("remainders.one_more", left=left)
    bill = sums(f"{product(full + 1, hire)} + {product(pupils, ticket)}", cost)
    return problem(
        d,
        exact(
            d,
            full + 1,
            *coaches,
            ask="ask_1",
            hint="hint_1",
            mistakes={"slips.rounded_wrong_way": full, "remainders.remainder": left},
        ),
        decimal(
            d,
            cost,
            bill,
            ask="ask_2",
            hint="hint_2",
            unit=d.currency,
            follows=f"{hire} a + {dec(pupils * ticket)}",
            mistakes={"one_coach": hire + pupils * ticket, "adults": cost + adults * ticket},
        ),
        decimal(
            d,
            cost / pupils,
            about(quotient(cost, pupils), cost / pupils, 2),
            ask="ask_3",
            hint="hint_3",
            unit=d.currency,
            places=2,
            follows=f"b / {pupils}",
            mistakes={"adults": cost / (pupils + adults)},
        ),
    )


@skill("numbers", (7, 8, 9))
def vegetable_garden(d: Draw) -> LinkedParts:
    first, second = (
        Fraction(d.whole(1, d.by_difficulty(1, 2, 3)), d.whole(3, d.by_difficulty(5, 6, 8))) for _ in range(2)
    )
    need(first != second and max(first, second) < 1)
    area = first.denominator * second.denominator * d.whole(3, 12)
    potatoes = first * area
    beans, share = second * (area - potatoes), (1 - first) * (1 - second)
    d.let(area=area, first=first, second=second)
    steps = [
        sums(product(num(first), area), potatoes, unit="m²"),
        sums(product(num(second), f"({area} - {potatoes})"), beans, unit="m²"),
        chain(frac(f"{area} - {potatoes} - {beans}", area), frac(share * area, area), share),
    ]
    return problem(
        d,
        decimal(
            d,
            potatoes,
            steps[0],
            ask="ask_1",
            hint="fractions_of_amounts.hint",
            unit="m²",
            mistakes={"slips.other": area - potatoes, "upside_down": area / first},
        ),
        decimal(
            d,
            beans,
            steps[1],
            ask="ask_2",
            hint="hint_2",
            unit="m²",
            follows=f"{num(second)} ({area} - a)",
            mistakes={"of_the_whole": second * area, "slips.stopped": area - potatoes},
        ),
        exact(
            d,
            share,
            steps[2],
            ask="ask_3",
            hint="hint_3",
            kind="lowest_terms",
            follows=f"({area} - a - b) / {area}",
            mistakes={"of_the_whole": abs(1 - first - second), "slips.other": 1 - share},
        ),
    )


@skill("ratio", (8, 9, 10), until=11)
def two_discounts(d: Draw) -> LinkedParts:
    price = 20 * d.whole(8, 30)
    first, second = (
        d.by_difficulty(10 * d.whole(2, 4), 5 * d.whole(3, 8), 5 * d.whole(3, 8)),
        d.by_difficulty(10, 10 * d.whole(1, 2), 5 * d.whole(1, 3)),
    )
    sale = price * multiplier(-first)
    paid = sale * multiplier(-second)
    overall = 100 * (price - paid) / price
    d.let(price=d.money(price), first=percent(first), second=percent(second), name=someone(d)[0])
    money = partial(decimal, d, unit=d.currency)
    return problem(
        d,
        money(
            sale,
            sums(product(price, multiplier(-first)), sale),
            ask="ask_1",
            hint="hint_1",
            mistakes={"discount_only": price - sale, "as_amount": price - first},
        ),
        money(
            paid,
            sums(product(sale, multiplier(-second)), paid),
            ask="ask_2",
            hint="hint_2",
            follows=f"{dec(multiplier(-second))} a",
            mistakes={"slips.simple_growth": price * multiplier(-first - second), "as_amount": sale - second},
        ),
        decimal(
            d,
            overall,
            sums(frac(f"{price} - {dec(paid)}", price), overall / 100, percent(overall)),
            ask="ask_3",
            hint="hint_3",
            unit="%",
            follows=f"100 ({price} - b) / {price}",
            mistakes={"slips.simple_growth": first + second, "multipliers.not_a_rate": 100 - overall},
        ),
    )


@skill("ratio", (7, 8, 9), until=11, starts={"france": 8})
def fruit_punch(d: Draw) -> LinkedParts:
    juice, lemonade, syrup = d.whole(3, 7), d.whole(2, 5), 1
    guests, glass, parts = 10 * d.whole(3, 12), d.pick(200, 250), juice + lemonade + syrup
    litres = Fraction(guests * glass, 1000)
    needed, carton = litres * juice / parts, d.by_difficulty(Fraction(1), Fraction(2), Fraction(3, 2))
    need(juice != lemonade and (10 * needed).denominator == 1 and needed % carton)
    cartons = math.ceil(needed / carton)
    d.let(guests=guests, glass=glass, ratio=f"{juice}:{lemonade}:{syrup}", carton=dec(carton))
    enough = rf"${product(cartons - 1, carton)} < {dec(needed)} < {product(cartons, carton)}$"
    return problem(
        d,
        decimal(
            d,
            litres,
            sums(quotient(product(guests, glass), 1000), litres, unit="L"),
            ask="ask_1",
            hint="hint_1",
            unit="L",
            mistakes={"slips.not_converted": 1000 * litres, "metric_units.factor": 10 * litres},
        ),
        decimal(
            d,
            needed,
            sums(product(quotient(litres, parts), juice), needed, unit="L"),
            ask="ask_2",
            hint="sharing_in_a_ratio.hint",
            unit="L",
            follows=f"{juice} a / {parts}",
            mistakes={"sharing_in_a_ratio.by_own_term": litres / juice, "slips.stopped": litres / parts},
        ),
        decimal(
            d,
            cartons,
            enough,
            ask="ask_3",
            hint="hint_3",
            follows=f"ceil(b / {dec(carton)})",
            mistakes={"slips.rounded_wrong_way": cartons - 1, "slips.not_whole": needed / carton},
        ),
    )


@skill("ratio", (8, 9, 10), until=11, starts={"france": 9})
def cycle_ride(d: Draw) -> LinkedParts:
    slow, fast = 2 * d.whole(4, 7), 6 * d.whole(4, 7)
    up, down = d.by_difficulty(30 * d.whole(1, 3), 15 * d.whole(3, 7), 6 * d.whole(7, 16)), d.pick(10, 15, 20, 30)
    climb, descent = Fraction(slow * up, 60), Fraction(fast * down, 60)
    speed = 60 * (climb + descent) / (up + down)
    need(up != down)
    d.let(name=someone(d)[0], climb=dec(climb), slow=slow, fast=fast, down=down)
    overall = about(product(frac(f"{dec(climb)} + {dec(descent)}", f"{up} + {down}"), 60), speed, 1, "km/h")
    return problem(
        d,
        decimal(
            d,
            up,
            sums(product(frac(dec(climb), slow), 60), up, unit="min"),
            ask="ask_1",
            hint="average_speed.hint",
            unit="min",
            mistakes={"slips.hundred_minutes": 100 * climb / slow, "upside_down": 60 * slow / climb},
        ),
        decimal(
            d,
            descent,
            sums(product(fast, frac(down, 60)), descent, unit="km"),
            ask="ask_2",
            hint="average_speed.hint",
            unit="km",
            mistakes={
                "slips.not_converted": Fraction(fast * down),
                "slips.hundred_minutes": Fraction(fast * down, 100),
            },
        ),
        decimal(
            d,
            speed,
            overall,
            ask="ask_3",
            hint="hint_3",
            unit="km/h",
            places=1,
            follows=f"60 ({dec(climb)} + b) / (a + {down})",
            mistakes={"mean_of_speeds": Fraction(slow + fast, 2), "slips.not_converted": speed / 60},
        ),
    )


@skill("ratio", (8, 9, 10), until=11, starts={"france": 9})
def filling_a_pool(d: Draw) -> LinkedParts:
    length, width = d.whole(5, 10), d.whole(3, 4)
    depth, flow, price = (
        Fraction(d.whole(11, 16), 10),
        d.pick(*d.by_difficulty((20, 25), (12, 15, 18), (14, 16, 22))),
        Fraction(d.whole(28, 45), 10),
    )
    litres = 1000 * length * width * depth
    hours, cost = litres / flow / 60, litres / 1000 * price
    d.let(length=length, width=width, depth=dec(depth), flow=flow, price=d.money(price))
    return problem(
        d,
        decimal(
            d,
            litres,
            sums(product(length, width, depth, 1000), litres, unit="L"),
            ask="ask_1",
            hint="hint_1",
            unit="L",
            mistakes={"slips.not_converted": litres / 1000, "metric_units.factor": litres / 10},
        ),
        decimal(
            d,
            hours,
            about(frac(dec(litres), product(flow, 60)), hours, 1, "h"),
            ask="ask_2",
            hint="hint_2",
            unit="h",
            places=1,
            follows=f"a / {60 * flow}",
            mistakes={"slips.not_converted": 60 * hours, "slips.hundred_minutes": hours * 6 / 10},
        ),
        decimal(
            d,
            cost,
            sums(product(litres / 1000, price), cost),
            ask="ask_3",
            hint="hint_3",
            unit=d.currency,
            follows=f"{dec(price)} a / 1000",
            mistakes={"slips.not_converted": 1000 * cost, "slips.divided": litres / 1000 / price},
        ),
    )
