"""Numbers, proportion and quantities. Most answers are found by search, or by solving an equation."""

import itertools
import re
from decimal import ROUND_HALF_UP, Context, Decimal

import sympy
from sympy import Rational
from sympy.physics import units

from tests.agents.exercise.generators.harness import checker, formulas
from tests.agents.exercise.generators.reading import amounts, first_whole, formula, only, unknown_in, value

HALF = Rational(1, 2)


def by_value(*names):
    for name in names:

        def evaluate(q):
            return sympy.simplify(formula(q.text))

        evaluate.__name__ = name
        checker(evaluate)


by_value("long_multiplication", "decimal_arithmetic", "directed_numbers", "simplify_fractions", "mixed_numbers")
by_value("fractional_indices", "standard_form_calculations")


def significant(number, figures):
    return Rational(str(Context(figures, ROUND_HALF_UP).create_decimal(str(number))))


@checker
def remainders(q):
    count, size = amounts(q.text)
    boxes = [len(range(count)[start : start + size]) for start in range(0, count, size)]
    return boxes[-1] if "remainder" in q.text else boxes.count(size) if "filled" in q.text else len(boxes)


@checker
def multiples_and_parity(q):
    found = amounts(q.text)
    if "greatest" in q.text:
        return max(range(0, found[1], found[0]))
    if "digit" in q.text:
        return only(n for n in range(10) if int(f"{found[0]}{n}{found[1]}{found[2]}") % 9 == 0)
    parity = only({(found[0] * n + found[1]) % 2 for n in range("is odd" in q.text, 20, 2)})
    return "odd" if parity else "even"


@checker
def rounding(q):
    written = formulas(q.text)[0].replace(r"\,", "")
    if "significant" in q.text:
        return significant(written, int(amounts(q.text)[1]))
    exponent = {"ten": 1, "hundred": 2, "thousand": 3}.get(q.text[:-1].split()[-1]) or -amounts(q.text)[1]
    return Rational(str(Decimal(written).quantize(Decimal(f"1e{exponent}"), ROUND_HALF_UP)))


@checker
def estimating(q):
    if "whole number" in q.text:
        return sympy.floor(sympy.sqrt(amounts(q.text)[0]))
    return value(re.sub(r"[\d.]+", lambda each: f"({significant(each[0], 1)})", formulas(q.text)[0]))


@checker
def bounds(q):
    found = amounts(q.text)
    if "garden" in q.text:
        return min((found[0] + a) * (found[1] + b) for a, b in itertools.product((-HALF, HALF), repeat=2))
    if "runner" in q.text:
        return max((found[0] + a * found[1]) / (found[2] + b) for a, b in itertools.product((-HALF, HALF), repeat=2))
    shift = 0 if "truncated" in q.text else 5
    return Rational(first_whole(lambda n: (n + shift) // 10 > found[0] * 10), 100)


@checker
def decimal_approximations(q):
    step = value(formulas(q.text)[1])
    return sympy.floor(value(formulas(q.text)[2].split("<")[1]) / step) * step


@checker
def number_sets(q):
    number = sympy.simplify(formula(q.text, -1))
    return "R" if not number.is_Rational else "Q" if not number.is_Integer else "N" if number > 0 else "Z"


@checker
def fractions_of_amounts(q):
    first, second = formula(q.text), formula(q.text, 1)
    if "journey" in q.text:
        return unknown_in(lambda whole: second * whole - first)
    return (1 - first) * second if "left" in q.text else first * second


@checker
def fractions_decimals_percentages(q):
    return formula(q.text) * (100 if "a percentage" in q.text else 1)


@checker
def recurring_decimals(q):
    start, _, rest = formulas(q.text)[0].partition("\\")
    period = re.sub(r"\D", "", rest)
    return Rational(start + period * 30).limit_denominator(1000)


@checker
def multipliers(q):
    number = amounts(q.text)[0]
    if "is multiplied" in q.text:
        return 100 * number - 100
    after = 100 + number if re.search("an increase of", q.text) else 100 - number
    return unknown_in(lambda rate: after + after * rate / 100 - 100) if "undoes" in q.text else after / 100


@checker
def reverse_percentages(q):
    first, second = amounts(q.text)
    if "walk" in q.text:
        return unknown_in(lambda whole: whole * second / 100 - first)
    return unknown_in(lambda price: price + (-1 if "cut" in q.text else 1) * price * first / 100 - second)


@checker
def compound_interest(q):
    balance, rate, last = amounts(q.text)[:3]
    for year in itertools.count(1):
        balance += (-1 if "loses" in q.text else 1) * balance * rate / 100
        if "first worth" in q.text and balance > last:
            return year
        if year == last:
            break
    return balance


@checker
def percentages_of_percentages(q):
    sporty, second = (100 * each for each in amounts(q.text))  # in a school of 10,000
    return 100 * second / sporty if "of all the pupils play football." in q.text else sporty * second / 10**6


@checker
def simplify_ratios(q):
    terms = amounts(q.text)
    if "cm" in q.text:
        terms[1] *= 100
    return ":".join(str(each / sympy.gcd(terms)) for each in terms)


@checker
def sharing_in_a_ratio(q):
    found = amounts(q.text)
    if "more than" in q.text:
        return found[0] * first_whole(lambda part: found[0] * part - found[1] * part == found[2])
    return found[1] * first_whole(lambda part: sum(each * part for each in found[1:]) == found[0])


@checker
def ratios_and_fractions(q):
    red, blue, *rest = amounts(q.text)
    if "green" in q.text:
        return red / unknown_in(lambda green: blue * rest[1] - green * rest[0])
    return red / (red + blue) * (rest[0] / rest[1] if rest else 1)


@checker
def unitary_method(q):
    first, second, wanted = amounts(q.text)
    known, amount = (second, first) if "fuel" in q.text else (first, second)
    return unknown_in(lambda answer: answer * known - amount * wanted)


def quantity(written):
    names = {
        "t": "tonne",
        "L": "liter",
        "mL": "milliliter",
        "ha": "hectare",
        "h": "hour",
        "min": "minute",
        "N": "newton",
    }
    top, _, bottom = written.partition("/")

    def read(name):
        base = name.rstrip("²³")
        return getattr(units, names.get(base, base)) ** {"": 1, "²": 2, "³": 3}[name[len(base) :]]

    return read(top) / (read(bottom) if bottom else 1)


def in_si(measure):
    return units.convert_to(measure, [units.m, units.kg, units.s])


def converted(q):
    plain = re.sub(r"\\,(?=\d)", "", q.text).replace("}^{2}", "²}").replace("}^{3}", "³}")
    number, source, target = re.search(r"\$([\d.]+)\\,\\text\{(.+)\}\$ to (.+)\.", plain).groups()
    return Rational(number) * sympy.nsimplify(in_si(quantity(source)) / in_si(quantity(target)))


@checker
def metric_units(q):
    return converted(q)


@checker
def area_and_volume_units(q):
    return converted(q)


@checker
def compound_units(q):
    return converted(q)


@checker
def map_scales(q):
    _, scale, length = amounts(q.text)
    if "in centimetres" in q.text:
        return in_si(length * units.km) / scale / in_si(units.cm)
    return in_si(length * scale * units.cm) / in_si(units.km if "kilometres" in q.text else units.m)


def proportional(q, exponent):
    _, shape, first, known, _, second = formulas(q.text)
    size = sympy.Lambda(only(value(shape).free_symbols), value(shape) ** exponent)
    first, known, second = (value(each.split("=")[1]) for each in (first, known, second))
    return known * size(second) / size(first)


@checker
def direct_proportion(q):
    return proportional(q, 1)


@checker
def inverse_proportion(q):
    if "pumps" not in q.text:
        return proportional(q, -1)
    pumps, hours, others = amounts(q.text)
    return unknown_in(lambda time: others * time / (pumps * hours) - 1)


@checker
def durations(q):
    found = amounts(q.text.replace(":0", ":").replace(" 0", " "))
    minutes = [60 * hours + rest for hours, rest in zip(found[::2], found[1::2], strict=True)]
    return minutes[1] - minutes[0] if "train" in q.text else minutes[0] / (60 if "decimal" in q.text else 1)


@checker
def average_speed(q):
    found = amounts(q.text)
    if "coach" in q.text:
        return (60 * found[0] + found[1]) * found[2] / 60
    return unknown_in(lambda wanted: wanted * found[1] / (60 if "minutes" in q.text else 1) - found[0])


@checker
def density(q):
    first, second = amounts(q.text)
    return first / second if "its density" in q.text else first * second if "its mass" in q.text else second / first


@checker
def pressure(q):
    first, second = amounts(q.text)
    return first / second if "the pressure" in q.text else first * second if "the force" in q.text else second / first


@checker
def unit_prices(q):
    found = amounts(q.text)
    if "paid" in q.text:
        return found[0] * found[2] / found[1]
    rates = [1000 * price / grams for grams, price in zip(found[::2], found[1::2], strict=True)]
    return rates[0] - sum(rates[1:])


@checker
def science_formulae(q):
    if "oven" in q.text:
        watts, minutes = amounts(q.text)
        return watts * minutes * 60 / 3_600_000
    given = [each.split(" = ") for each in formulas(q.text)[1:]]
    return formula(q.text).subs({value(name): value(number) for name, number in given})
