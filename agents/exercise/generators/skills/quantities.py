"""Units, and the quantities that are made of two of them."""

from fractions import Fraction

from agents.exercise.generators.answering import WrongNumbers, decimal, exact, product, quotient, someone, sums
from agents.exercise.generators.draw import Draw, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.writing import Number, dec, frac, with_unit

_LENGTHS = [("cm", "mm", 10), ("m", "cm", 100), ("km", "m", 1000)]
_MASSES_AND_CAPACITIES = [("kg", "g", 1000), ("L", "mL", 1000), ("t", "kg", 1000), ("g", "mg", 1000)]
_DENSITIES = {"aluminium": "2.7", "iron": "7.9", "copper": "8.9", "oak": "0.7", "glass": "2.5", "silver": "10.5"}


def _conversion(d: Draw, large: str, small: str, factor: int, amount: Fraction, wrong: dict[str, int]) -> Worked:
    """Converts either way between two units. `wrong` holds the factors that pupils use by mistake."""
    d.let(rule=f"{with_unit(1, large)} = {with_unit(factor, small)}")
    if d.pick(True, False):
        given, answer, units, step = amount, amount * factor, (large, small), product(amount, factor)
        mistakes = {name: amount * other for name, other in wrong.items()} | {"slips.divided": amount / factor}
    else:
        given, answer, units, step = amount * factor, amount, (small, large), quotient(amount * factor, factor)
        mistakes = {name: given / other for name, other in wrong.items()} | {"slips.multiplied": given * factor}
    d.let(given=with_unit(given, units[0]), target=units[1])
    working = sums(step, answer, unit=units[1])
    return decimal(d, answer, working, ask="asks.convert", hint="use", unit=units[1], kind="reduced", mistakes=mistakes)


@skill("ratio", 7, until=11, leads_to="area_and_volume_units")
def metric_units(d: Draw) -> Worked:
    large, small, factor = d.pick(*d.by_difficulty(_LENGTHS, _MASSES_AND_CAPACITIES, _LENGTHS + _MASSES_AND_CAPACITIES))
    amount = d.tenths(1, 20) / d.by_difficulty(1, 1, 100)
    return _conversion(d, large, small, factor, amount, {"factor": 10 if factor == 100 else 100})


@skill("ratio", (7, 8, 9), until=11)
def area_and_volume_units(d: Draw) -> Worked:
    amount = d.tenths(1, 12)
    if d.difficulty == 3:
        large, small, factor = d.pick(("m³", "L", 1000), ("L", "cm³", 1000), ("ha", "m²", 10_000))
        return _conversion(d, large, small, factor, amount, {"metric_units.factor": 100})
    large, small, factor = d.pick(("cm", "mm", 10), d.by_difficulty(("m", "cm", 100), ("m", "dm", 10)))
    mark, exponent = d.by_difficulty(("²", 2), ("³", 3))
    return _conversion(d, large + mark, small + mark, factor**exponent, amount, {"as_length": factor})


def _clock(d: Draw, minutes: int) -> str:
    return d.say("durations.clock", hours=minutes // 60, padded=f"{minutes // 60:02}", minutes=f"{minutes % 60:02}")


@skill("ratio", (7, 7, 8), until=11)
def durations(d: Draw) -> Worked:
    hours, minutes = d.whole(1, 4), d.by_difficulty(d.whole(5, 55), 5 * d.whole(1, 11), 3 * d.whole(2, 19))
    length = 60 * hours + minutes
    d.let(hours=hours, minutes=minutes)
    if d.difficulty == 1:
        mistakes = {"slips.hundred_minutes": 100 * hours + minutes, "hours_only": 60 * hours}
        step = sums(f"{product(hours, 60)} + {minutes}", length, unit="min")
        return exact(d, length, step, unit="min", mistakes=mistakes)
    if d.difficulty == 2:
        start = 60 * d.whole(7, 17) + d.whole(10, 58)
        end, to_hour = start + length, 60 - start % 60
        need(0 < end % 60 < start % 60)
        d.let(start=_clock(d, start), end=_clock(d, end))
        step = sums(f"{to_hour} + {product(hours, 60)} + {end % 60}", length, unit="min")
        mistakes = {"slips.hundred_minutes": length + 40, "hour_too_many": length + 60}
        return exact(d, length, step, ask="train", hint="hint_train", unit="min", mistakes=mistakes)
    wrong: WrongNumbers = {"slips.hundred_minutes": hours + Fraction(minutes, 100), "slips.stopped": length}
    step = sums(f"{hours} + {frac(minutes, 60)}", Fraction(length, 60), unit="h")
    return decimal(d, Fraction(length, 60), step, ask="in_hours", unit="h", kind="reduced", mistakes=wrong)


@skill("ratio", (8, 9, 9), until=11, starts={"france": 9, "china": 7, "japan": 7}, leads_to="compound_units")
def average_speed(d: Draw) -> Worked:
    speed = d.by_difficulty(5 * d.whole(14, 30), 4 * d.whole(12, 24), 2 * d.whole(6, 12))
    minutes = d.by_difficulty(30 * d.whole(3, 9), 60 * d.whole(1, 3) + d.pick(15, 30, 45), 3 * d.whole(5, 19))
    hours = Fraction(minutes, 60)
    distance = speed * hours
    d.let(speed=speed, km=dec(distance), time=dec(hours), hours=minutes // 60, minutes=minutes % 60)
    if d.difficulty == 1:
        mistakes = {"slips.multiplied": distance * hours, "upside_down": hours / distance}
        return decimal(d, speed, sums(quotient(distance, hours), speed, unit="km/h"), unit="km/h", mistakes=mistakes)
    if d.difficulty == 2:
        steps = (
            sums(f"{minutes // 60} + {frac(minutes % 60, 60)}", hours, unit="h"),
            sums(product(speed, hours), distance, unit="km"),
        )
        misread = minutes // 60 + Fraction(minutes % 60, 100)
        mistakes = {"slips.hundred_minutes": speed * misread, "slips.divided": speed / hours}
        return decimal(d, distance, *steps, ask="distance", unit="km", mistakes=mistakes)
    steps = sums(quotient(distance, speed), hours, unit="h"), sums(product(hours, 60), minutes, unit="min")
    mistakes = {"slips.hundred_minutes": 100 * hours, "upside_down": 60 / hours}
    return decimal(d, minutes, *steps, ask="time", unit="min", mistakes=mistakes)


@skill("ratio", (9, 10, 10), until=11, starts={"france": 10})
def compound_units(d: Draw) -> Worked:
    amount = d.whole(3, 36)
    # Each row has the two units, what the top and the bottom are multiplied by, and the amount given.
    source, target, top, bottom, given = d.by_difficulty(
        ("L/min", "L/h", Fraction(1), Fraction(1, 60), Fraction(amount, 2)),
        d.pick(
            ("m/s", "km/h", Fraction(1, 1000), Fraction(1, 3600), Fraction(amount)),
            ("km/h", "m/s", Fraction(1000), Fraction(3600), Fraction(18 * amount, 5)),
        ),
        d.pick(
            ("g/cm³", "kg/m³", Fraction(1, 1000), Fraction(1, 10**6), Fraction(amount, 4)),
            ("L/s", "m³/h", Fraction(1, 1000), Fraction(1, 3600), Fraction(amount, 2)),
        ),
    )
    answer = given * top / bottom
    d.let(given=with_unit(given, source), target=target)
    factors = [dec(each) if each > 1 else "" for each in (top, 1 / bottom)]
    divisors = [dec(each) if each > 1 else "" for each in (1 / top, bottom)]
    formula = product(given, *filter(None, factors)) + "".join(rf" \div {each}" for each in divisors if each)
    mistakes = {"backwards": given * bottom / top, "one_unit": given * top if top != 1 else None}
    mistakes["slips.hundred_minutes"] = given * 100 if top == 1 else None
    step = sums(formula, answer, unit=target)
    return decimal(d, answer, step, ask="asks.convert", unit=target, kind="reduced", mistakes=mistakes)


def _rate(d: Draw, rate: Number, base: Number, units: tuple[str, str, str]) -> Worked:
    """Asks for a rate, for its top or for its base, as the difficulty rises. `units` are in that order."""
    top = Fraction(rate * base)
    d.let(rate=with_unit(rate, units[0]), top=with_unit(top, units[1]), base=with_unit(base, units[2]))
    ask, answer, formula, mistakes = d.by_difficulty(
        ("ask", rate, quotient(top, base), {"slips.multiplied": top * base, "upside_down": base / top}),
        ("top", top, product(rate, base), {"slips.divided": base / Fraction(rate), "by_base": Fraction(rate) / base}),
        ("base", base, quotient(top, rate), {"slips.multiplied": top * rate, "upside_down": rate / top}),
    )
    unit = d.by_difficulty(*units)
    return decimal(d, answer, sums(formula, answer, unit=unit), ask=ask, unit=unit, mistakes=mistakes)


@skill("ratio", (9, 9, 10), until=11, starts={"france": 10})
def density(d: Draw) -> Worked:
    material = d.pick(*_DENSITIES)
    d.let(material=d.say(material))
    return _rate(d, Fraction(_DENSITIES[material]), 5 * d.whole(3, 30), ("g/cm³", "g", "cm³"))


@skill("ratio", 10, until=11, starts={"france": 11})
def pressure(d: Draw) -> Worked:
    area = Fraction(d.whole(2, 16), 10)
    need(area != 1)
    return _rate(d, 50 * d.whole(4, 30), area, ("N/m²", "N", "m²"))


@skill("ratio", (7, 8, 9), until=11)
def unit_prices(d: Draw) -> Worked:
    if d.difficulty == 2:
        wage, hours, extra = Fraction(d.whole(60, 90), 5), d.whole(6, 9), d.whole(12, 35)
        d.let(name=someone(d)[0], pay=d.money(wage * hours), hours=hours, extra=extra)
        steps = sums(quotient(wage * hours, hours), wage), sums(product(wage, extra), wage * extra)
        mistakes = {"slips.stopped": wage, "slips.additive": wage * hours + extra - hours}
        return decimal(d, wage * extra, *steps, ask="pay", hint="hint_pay", unit=d.currency, mistakes=mistakes)
    (rate, mass), (other_rate, other_mass) = (
        (Fraction(d.whole(20, 45), 5), Fraction(d.pick(*grams), 1000)) for grams in ((200, 250, 400), (500, 750, 800))
    )
    d.let(grams=1000 * mass, price=d.money(rate * mass), more=1000 * other_mass, other=d.money(other_rate * other_mass))
    step = sums(quotient(rate * mass, mass), rate)
    if d.difficulty == 1:
        mistakes = {"slips.multiplied": rate * mass * mass, "per_hundred": rate / 10}
        return decimal(d, rate, step, unit=d.currency, mistakes=mistakes)
    gap = rate - other_rate
    need(0 < gap < 2)
    steps = (
        sums(quotient(other_rate * other_mass, other_mass), other_rate),
        sums(f"{dec(rate)} - {dec(other_rate)}", gap),
    )
    mistakes = {"packs": abs(rate * mass - other_rate * other_mass), "slips.stopped": other_rate}
    return decimal(d, gap, step, *steps, ask="saving", unit=d.currency, mistakes=mistakes)


@skill("ratio", (9, 10, 10), until=11)
def science_formulae(d: Draw) -> Worked:
    if d.difficulty == 1:
        ohms, amperes = 10 * d.whole(2, 12), Fraction(d.whole(1, 8), 20)
        d.let(rule=d.say("ohm"), ohms=ohms, amperes=dec(amperes))
        mistakes = {"slips.divided": ohms / amperes, "slips.added": ohms + amperes}
        step = sums(product(ohms, amperes), ohms * amperes, unit="V")
        return decimal(d, ohms * amperes, step, hint="use", unit="V", mistakes=mistakes)
    if d.difficulty == 2:
        mass, speed = 2 * d.whole(25, 45), d.whole(3, 12)
        energy = Fraction(mass * speed**2, 2)
        d.let(rule=rf"E = {frac(1, 2)}mv^2", mass=mass, speed=speed)
        mistakes = {"doubled_not_squared": Fraction(mass * speed), "forgot_half": 2 * energy}
        step = sums(product(frac(1, 2), mass, f"{speed}^2"), energy, unit="J")
        return decimal(d, energy, step, ask="energy", hint="use", unit="J", mistakes=mistakes)
    watts, minutes = 100 * d.whole(12, 30), d.pick(12, 15, 24, 30, 36, 45, 90)
    d.let(rule=r"E = P \times t", watts=watts, minutes=minutes)
    used = Fraction(watts * minutes, 60_000)
    mistakes = {"slips.not_converted": used * 60, "slips.hundred_minutes": used * 6 / 10, "watt_hours": used * 1000}
    step = sums(product(Fraction(watts, 1000), frac(minutes, 60)), used, unit="kWh")
    return decimal(d, used, step, ask="oven", hint="hint_oven", unit="kWh", mistakes=mistakes)
