"""Summaries of data, and what a sample says."""

import itertools
import math
from fractions import Fraction

from agents.exercise.generators.answering import about, decimal, listing, product, quotient, someone, sums, table
from agents.exercise.generators.draw import Draw, Worked, need
from agents.exercise.generators.registry import skill
from agents.exercise.generators.writing import dec, frac, sqrt, total


@skill("statistics", (8, 9, 11), until=11)
def changing_means(d: Draw) -> Worked:
    count, mean, change = d.whole(4, 9), d.whole(10, 14), Fraction(d.signed(2), d.pick(1, 2))
    d.let(count=count, mean=mean, name=someone(d)[0])
    if d.difficulty == 1:
        score = mean + (count + 1) * change
        need(score.denominator == 1 and 3 < score <= 20)
        d.let(score=score)
        step = sums(frac(f"{product(count, mean)} + {score}", count + 1), mean + change)
        mistakes = {"mean_of_two": (mean + score) / 2, "old_count": (count * mean + score) / count}
        return decimal(d, mean + change, step, mistakes=mistakes)
    if d.difficulty == 2:
        target = mean + abs(change)
        score = mean + (count + 1) * abs(change)
        need(score.denominator == 1 and score <= 20)
        d.let(target=dec(target))
        step = sums(f"{product(count + 1, target)} - {product(count, mean)}", score)
        return decimal(
            d, score, step, ask="needed", mistakes={"mean_of_two": 2 * target - mean, "old_count": count * abs(change)}
        )
    factor, bonus = Fraction(d.whole(11, 14), 10), d.whole(1, 3)
    d.let(factor=dec(factor), bonus=bonus)
    answer = mean * factor + bonus
    mistakes = {"slips.stopped": mean * factor, "order": (mean + bonus) * factor}
    return decimal(
        d,
        answer,
        sums(f"{product(factor, mean)} + {bonus}", answer),
        ask="scaled",
        hint="hint_scaled",
        mistakes=mistakes,
    )


@skill("statistics", (9, 10, 11), until=12, starts={"france": 10})
def grouped_data(d: Draw) -> Worked:
    width, counts = d.pick(10, 20), [d.whole(2, 16) for _ in range(4)]
    size, running = sum(counts), list(itertools.accumulate(counts))
    need(counts.count(max(counts)) == 1 and size / 2 not in running)
    starts = [width * place for place in range(4)]
    classes = [d.say("class", low=start, high=start + width) for start in starts]
    d.let(table=table([d.say("time"), *classes], [d.say("frequency"), *(f"${count}$" for count in counts)]))
    middles = [start + width // 2 for start in starts]
    if d.difficulty == 1:
        place = counts.index(max(counts))
        step = d.say("modal", most=max(counts), modal=classes[place], middle=middles[place])
        mistakes = {"the_frequency": max(counts), "class_end": starts[place] + width}
        return decimal(d, middles[place], step, unit="min", mistakes=mistakes)
    if d.difficulty == 2:
        pairs = list(zip(counts, middles, strict=True))
        mean = Fraction(sum(count * middle for count, middle in pairs), size)
        step = about(frac(total(*(product(*pair) for pair in pairs)), size), mean, 1, "min")
        wrong = {"class_end": mean + width // 2, "by_classes": mean * size / 4, "unweighted": Fraction(2 * width)}
        return decimal(d, mean, step, ask="mean", hint="hint_mean", unit="min", places=1, mistakes=wrong)
    place = next(place for place, reached in enumerate(running) if reached > size / 2)
    need(place)
    half = Fraction(size, 2)
    median = starts[place] + (half - running[place - 1]) / counts[place] * width
    formula = f"{starts[place]} + {product(frac(f'{dec(half)} - {running[place - 1]}', counts[place]), width)}"
    steps = (
        d.say("running", totals=listing(d, running), half=dec(half), middle=classes[place]),
        about(formula, median, 1, "min"),
    )
    wrong = {"position": half, "class_middle": Fraction(middles[place])}
    return decimal(d, median, *steps, ask="median", hint="hint_median", unit="min", places=1, mistakes=wrong)


@skill("statistics", 12, starts={"france": 11, "china": 11, "japan": 11})
def standard_deviation(d: Draw) -> Worked:
    mean = d.whole(8, 15)
    gaps = [d.whole(-6, 6) for _ in range(d.by_difficulty(3, 4, 6))]
    gaps.append(-sum(gaps))
    need(abs(gaps[-1]) < 7 and len(set(gaps)) > 3)
    squares = sum(gap * gap for gap in gaps)
    variance = Fraction(squares, len(gaps))
    d.let(values=listing(d, [mean + gap for gap in gaps]), mean=mean, count=len(gaps))
    steps = d.say("mean"), d.say("squares", working=sums(" + ".join(str(gap * gap) for gap in gaps), squares))
    spread = Fraction(sum(map(abs, gaps)), len(gaps))
    if d.difficulty == 1:
        mistakes = {"not_divided": Fraction(squares), "not_squared": spread}
        return decimal(d, variance, *steps, sums(quotient(squares, len(gaps)), variance), mistakes=mistakes)
    wrong = {
        "forgot_root": float(variance),
        "not_divided": math.sqrt(squares),
        "sample": math.sqrt(squares / (len(gaps) - 1)),
    }
    step = about(sqrt(frac(squares, len(gaps))), math.sqrt(variance), 2)
    return decimal(d, math.sqrt(variance), *steps, step, ask="deviation", places=2, mistakes=wrong)


@skill("statistics", (9, 10, 11), until=12, starts={"china": 8})
def sampling(d: Draw) -> Worked:
    sample, scale = 10 * d.whole(4, 9), d.whole(8, 25)
    found, population = d.whole(6, sample // 2 - 1), sample * scale
    d.let(sample=sample, population=population, found=found, year=found * scale)
    share = frac(found, sample)
    if d.difficulty == 1:
        mistakes = {
            "as_percent": Fraction(found * population, 100),
            "slips.other": Fraction(population - found * scale),
        }
        return decimal(d, found * scale, sums(product(share, population), found * scale), mistakes=mistakes)
    if d.difficulty == 2:
        step = sums(product(frac(found * scale, population), sample), found)
        wrong = {"slips.other": sample - found, "slips.stopped": scale}
        return decimal(d, found, step, ask="stratified", mistakes=wrong)
    marked = found * d.whole(3, 8)
    need(marked != sample)
    d.let(marked=marked)
    answer = marked * sample // found
    steps = f"${frac(marked, 'N')} = {share}$", sums("N", frac(product(marked, sample), found), answer)
    mistakes = {"only_seen": Fraction(marked + sample - found), "upside_down": Fraction(marked * found, sample)}
    return decimal(d, answer, *steps, ask="recapture", mistakes=mistakes)
