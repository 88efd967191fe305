"""Problems in linked parts. Each story is acted out from the numbers in its text."""

import itertools
import statistics

import sympy
from sympy import Rational

from tests.agents.exercise.generators.checkers.calculus_and_chance import successes
from tests.agents.exercise.generators.harness import X, checker
from tests.agents.exercise.generators.reading import amounts, first_whole, formula, only, unknown_in


@checker
def school_trip(q):
    pupils, adults, seats, hire, ticket = amounts(q.text)[:5]
    coaches = first_whole(lambda n: n * seats >= pupils + adults)
    cost = sum([hire] * coaches + [ticket] * pupils)
    return [coaches, cost, cost / pupils]


@checker
def vegetable_garden(q):
    area, first, second = (formula(q.text, place) for place in range(3))
    return [area * first, area * (1 - first) * second, 1 - first - second + first * second]


@checker
def two_discounts(q):
    price, first, second = amounts(q.text)
    sale = price - price * first / 100
    return [sale, sale - sale * second / 100, first + second - first * second / 100]


@checker
def fruit_punch(q):
    *terms, guests, glass, carton = amounts(q.text)
    juice = terms[0] * unknown_in(lambda part: sum(terms) * part * 1000 - guests * glass)
    return [guests * glass / 1000, juice, first_whole(lambda n: n * carton >= juice)]


@checker
def cycle_ride(q):
    climb, slow, down, fast = amounts(q.text)[:4]
    up = unknown_in(lambda minutes: minutes * slow / 60 - climb)
    return [up, down * fast / 60, (up * slow + down * fast) / (up + down)]


@checker
def filling_a_pool(q):
    length, width, depth, flow, price = amounts(q.text)[:5]
    litres = sympy.prod(10 * side for side in (length, width, depth))
    return [litres, unknown_in(lambda hours: hours * 60 * flow - litres), length * width * depth * price]


@checker
def two_tariffs(q):
    high, fee, low, visits = amounts(q.text)
    even = first_whole(lambda n: high * n == fee + low * n)
    return [fee + low * visits, fee + low * X, even, fee + low * even]


@checker
def concert_tickets(q):
    full, reduced, sold, takings, rise = amounts(q.text)
    adults = first_whole(lambda n: full * n + reduced * (sold - n) == takings)
    return [adults, sold - adults, (full + rise) * adults + reduced * (sold - adults)]


@checker
def goods_lift(q):
    limit, worker, trolley, boxes, box = amounts(q.text)
    most = first_whole(lambda n: worker + trolley + n * box > limit) - 1
    return [worker + trolley + box * X, most, len(range(0, boxes, most))]


@checker
def fairground_game(q):
    sectors, red, least, prize, stake, players = amounts(q.text)
    wins = [bool(sector < red and face >= least) for sector in range(sectors) for face in range(1, 7)]
    chance = Rational(sum(wins), len(wins))
    return [chance, chance * players, players * sum(stake - prize if won else stake for won in wins) / len(wins)]


@checker
def basketball_scores(q):
    *scores, rise = map(int, amounts(q.text))
    mean = statistics.mean(scores)
    wanted = first_whole(lambda score: sum(scores) + score == (mean + rise) * (len(scores) + 1))
    return [max(a - b for a, b in itertools.permutations(scores, 2)), mean, wanted]


def best(size, widths):
    width = max(widths, key=lambda each: size.subs(X, each))
    assert size.diff(X).subs(X, width) == 0
    return [sympy.expand(size), width, size.subs(X, width)]


@checker
def hen_run(q):
    length = sum(amounts(q.text))
    return best(X * (length - 2 * X), range(length // 2))


@checker
def open_box(q):
    long, short = amounts(q.text)[:2]
    return best(X * (long - 2 * X) * (short - 2 * X), range(short // 2))


def in_x(text, place):
    rule = formula(text, place)
    return rule.subs(only(rule.free_symbols), X)


@checker
def water_rocket(q):
    height = in_x(q.text, 1)
    return [height.subs(X, 1), max(sympy.solve(height)), height.subs(X, only(sympy.solve(height.diff(X))))]


@checker
def theatre_seats(q):
    count, first, step, full, price = amounts(q.text)
    rows = range(first, 1000, step)[:count]
    return [rows[-1], sum(rows), sum(rows) * full * price / 100]


@checker
def club_members(q):
    start, leave, join = amounts(q.text)[:3]
    members = list(itertools.accumulate(range(300), lambda n, _: n - n * leave / 100 + join, initial=start))
    target = amounts(q.parts[2])[0]
    return [members[1], members[2], first_whole(lambda year: members[year] > target), round(members[-1])]


@checker
def cooling_tea(q):
    heat = in_x(q.text, 1)
    return [heat.subs(X, 0), heat.subs(X, amounts(q.parts[1])[0]), sympy.nsolve(heat - amounts(q.parts[2])[0], X, 5)]


@checker
def braking_train(q):
    speed = in_x(q.text, 1)
    stop = max(sympy.solve(speed))
    # Simpson's rule is exact for these speeds.
    mean = (speed.subs(X, 0) + 4 * speed.subs(X, stop / 2)) / 6
    return [stop, mean * stop, mean]


@checker
def screening_test(q):
    people, ill, caught, alarmed = amounts(q.text)[:4]
    carriers = people * ill / 100
    true, false = carriers * caught / 100, (people - carriers) * alarmed / 100
    return [true, false, 1 - false / (true + false)]


@checker
def quality_control(q):
    faulty, size = amounts(q.text)[:2]
    law = successes(size, faulty / 100)
    return [law[0], law[1], sum(law[2:])]
