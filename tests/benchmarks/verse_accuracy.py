"""How the verse checkers do on public poems: `python -m tests.benchmarks.verse_accuracy FOLDER [--misses]`."""

import json
import random
import re
import sys
from pathlib import Path

from opencc import OpenCC

from agents.verse import english, french, japanese
from agents.verse.check import check_verse, plain_text
from agents.verse.counting import LICENCE, fit

SHOW_MISSES = "--misses" in sys.argv


def rows(name):
    return [json.loads(line) for line in Path(sys.argv[1], f"{name}.jsonl").read_text("utf-8").split("\n") if line]


def report(label, outcomes, list_misses=True):
    """`outcomes` holds a verdict and what to show when it is false."""
    outcomes = list(outcomes)
    hits = sum(bool(hit) for hit, _ in outcomes)
    print(f"{label}: {hits}/{len(outcomes)} = {hits / len(outcomes):.1%}")
    if SHOW_MISSES and list_misses:
        for detail in [detail for hit, detail in outcomes if not hit][:45]:
            print("   ", detail)


def accepted(form, lines):
    check = check_verse(form, lines)
    return check.ok, [
        (fault.code, fault.words or check.lines[(fault.line or 1) - 1].reading) for fault in check.faults
    ] + check.unread


def stricter_rules(poems, spliced):
    """What each further fault would do to real and to spliced quatrains."""

    def breaks_the_last_couplet(check):
        advised = {advice.line: len(advice.words) for advice in check.advice if advice.code == "tone"}
        return advised.get(4, 0) >= 2 and advised.keys() == {4}

    rules = {
        "a last line that alone leaves the tone pattern": breaks_the_last_couplet,
        "a rhyme that only modern Mandarin has": lambda check: "pingshui" not in check.rhyme_systems,
        "either of those": lambda check: breaks_the_last_couplet(check) or "pingshui" not in check.rhyme_systems,
        "any advice": lambda check: bool(check.advice),
    }
    checks = [[check_verse("qijue", poem) for poem in some] for some in (poems, spliced)]
    for name, fails in rules.items():
        real, false = (sum(bool(check.ok) and not fails(check) for check in some) / len(some) for some in checks)
        print(f"  if {name} were a fault: {real:.1%} real, {false:.1%} spliced")


def chinese(chance):
    poems = [row["lines"] for row in rows("tang-quatrains")]
    report("Tang quatrains accepted", (accepted("qijue", poem) for poem in poems))
    shortened = []
    for poem in poems:
        line, at = chance.randrange(4), chance.randrange(7)
        shortened.append([text[:at] + text[at + 1 :] if index == line else text for index, text in enumerate(poem)])
    report("  with a character missing", (accepted("qijue", poem) for poem in shortened), False)
    swapped = [[*poem[:3], chance.choice(poems)[3]] for poem in poems for _ in range(3)]
    report("  with another poem's last line", (accepted("qijue", poem) for poem in swapped), False)
    stricter_rules(poems, swapped)
    simplified = OpenCC("t2s").convert
    for label, variants in (("in simplified characters", poems), ("simplified, with another last line", swapped)):
        report(f"  {label}", (accepted("qijue", [*map(simplified, poem)]) for poem in variants), False)
    for label, form in {"五言绝句": "wujue", "七言绝句": "qijue", "五言律诗": "wulu", "七言律诗": "qilu"}.items():
        poems = [row["lines"] for row in rows("tang-300") if row["form"] == label]
        report(f"唐诗三百首 {label} accepted", (accepted(form, poem) for poem in poems))
        report("  with no advice", ((not check_verse(form, poem).advice, poem) for poem in poems), False)


def syllables(language, line, wanted):
    way = fit(language.read_line(plain_text(line)), wanted, 3 * LICENCE - 1)
    return way.total if way else None


def detail(language, line, count):
    return count, " ".join(f"{word.text}{list(word.counts)}" for word in language.read_line(plain_text(line)))


def french_lines():
    poems = rows("french-metre")
    lines = [
        (line, sum(map(int, re.findall(r"\d+", metre))))
        for row in poems
        for line, metre in zip(row["lines"], row["metre"], strict=True)
    ]
    report(
        "French lines counted as labelled",
        ((syllables(french, line, [n]) == n, detail(french, line, n)) for line, n in lines),
    )
    report("  without being told the metre", ((syllables(french, line, []) == n, line) for line, n in lines), False)
    wrong = [(line, count + step) for line, count in lines for step in (-1, 1)]
    report(
        "  accepted for a metre one syllable off",
        ((syllables(french, line, [n]) == n, line) for line, n in wrong),
        False,
    )
    report("  alexandrines accepted singly", (accepted("alexandrine", [line]) for line, n in lines if n == 12))
    rhyme_pairs("French", french, poems)


def english_lines(chance):
    poems = rows("english-sonnets")
    lines = [line for row in poems for line in row["lines"]]
    report(
        "English lines counted as pentameter",
        ((syllables(english, line, [10, 11]) in (10, 11), detail(english, line, 10)) for line in lines),
    )
    report(
        "  without being told the metre", ((syllables(english, line, []) in (10, 11), line) for line in lines), False
    )
    rhyme_pairs("English", english, poems)
    report("English sonnets accepted", (accepted("sonnet", row["lines"]) for row in poems))
    report("  not failed", ((accepted("sonnet", row["lines"])[0] is not False, "") for row in poems), False)
    swapped = [[*row["lines"][:13], chance.choice(lines)] for row in poems for _ in range(5)]
    report("  with another poem's last line", (accepted("sonnet", poem) for poem in swapped), False)


def rhyme_pairs(name, language, poems):
    """Labels start again in each stanza, so a line need only rhyme with one nearby line that has its label."""
    pairs = {True: [], False: []}
    for row in poems:
        ends, labels = [language.words_of(plain_text(line))[-1] for line in row["lines"]], row["rhyme"]
        for index, label in enumerate(labels):
            nearby = [other for other in range(max(0, index - 4), min(index + 5, len(ends))) if other != index]
            rhyming = {other for other in nearby if language.rhyme(ends[index], ends[other]) in ("full", "near")}
            if label and (partners := {other for other in nearby if labels[other] == label}):
                pairs[True].append((rhyming & partners, [ends[at] for at in (index, *partners)]))
            if label and index and labels[index - 1] != label:
                pairs[False].append((index - 1 in rhyming, ""))
    report(f"{name} labelled rhymes found", pairs[True])
    report("  rhymes found where none is labelled", pairs[False], False)


def japanese_lines():
    poems = rows("japanese-tanka")
    outcomes, blind, wrong = [], [], []
    for row in poems:
        for reading, kana in zip(check_verse("tanka", row["lines"]).lines, row["kana"], strict=True):
            morae = japanese.count_morae(kana)
            counts = [option.morae for option in japanese.read_line(reading.text)[0]]
            outcomes.append((reading.count == morae, (reading.text, reading.reading, kana)))
            blind.append((counts[:1] == [morae], ""))
            wrong += [(morae + step in counts, "") for step in (-1, 1)]
    report("Japanese lines counted as their kana", outcomes)
    report("  without being told the metre", blind, False)
    report("  accepted for a metre one mora off", wrong, False)
    report("Tanka accepted", (accepted("tanka", row["lines"]) for row in poems))


if __name__ == "__main__":
    chinese(random.Random(0))
    french_lines()
    english_lines(random.Random(0))
    japanese_lines()
