"""平仄: the patterns of regulated verse, and where a poem leaves them."""

from collections.abc import Sequence
from itertools import product

from agents.verse.chinese.sounds import tones
from agents.verse.schema import RhymeSystem, VerseFinding

# The last five characters of a line, by whether the second of them is level and whether the last is.
_ENDINGS = {
    (False, False): "仄仄平平仄",
    (True, True): "平平仄仄平",
    (True, False): "平平平仄仄",
    (False, True): "仄仄仄平平",
}


def patterns(lines: int, width: int, opens_level: bool, first_rhymes: bool) -> list[str]:
    """One of the four schemes: a couplet's lines oppose (对), and the next couplet starts as this one ended (粘)."""
    scheme = []
    for index in range(lines):
        ending = _ENDINGS[opens_level == (index % 4 in (0, 3)), index % 2 == 1 or (index == 0 and first_rhymes)]
        scheme.append(("仄仄" if ending[1] == "平" else "平平")[: width - 5] + ending)
    return scheme


def scan(lines: Sequence[str], system: RhymeSystem) -> tuple[list[str], list[VerseFinding]]:
    """Each line's tones, and advice against whichever scheme the poem comes closest to."""
    scans = []
    for opens_level, first_rhymes in product((False, True), repeat=2):
        scheme = patterns(len(lines), len(lines[0]), opens_level, first_rhymes)
        read = [read_tones(line, system, pattern) for line, pattern in zip(lines, scheme, strict=True)]
        advice = [
            finding
            for index, line in enumerate(lines)
            for finding in line_advice(line, system, scheme[index], index + 1, "".join(read[index + 1 : index + 2]))
        ]
        scans.append((read, advice))
    return min(scans, key=lambda found: sum(len(finding.words) for finding in found[1]))


def read_tones(line: str, system: RhymeSystem, pattern: str = "") -> str:
    """A character with two readings takes the one that the pattern wants."""
    read = ""
    for index, character in enumerate(line):
        possible = tones(character, system)
        if len(possible) == 2:
            read += pattern[index : index + 1] or "中"
        else:
            read += "平" if True in possible else "仄" if possible else "？"
    return read


def line_advice(
    line: str, system: RhymeSystem, pattern: str, number: int = 1, following: str = ""
) -> list[VerseFinding]:
    read = read_tones(line, system, pattern)
    ending, wanted = read[-5:], pattern[-5:]
    # 一三五不论，二四六分明, and the last character.
    fixed = [*range(1, len(line), 2), len(line) - 1]
    swapped = wanted == "平平平仄仄" and ending[1:] == "平仄平仄"
    rescued = wanted == "仄仄平平仄" and following[-3:-2] == "平"
    if swapped or rescued:  # the two 拗救 that Tang poets allow
        fixed.remove(len(line) - 2)
    if wrong := [index for index in fixed if read[index] not in (pattern[index], "？")]:
        return [
            VerseFinding(code="tone", line=number, words=[line[at] for at in wrong], positions=wrong, expected=pattern)
        ]
    if ending.endswith("平平平"):
        return [VerseFinding(code="three_level", line=number, words=[line[-3:]], positions=[len(line) - 3])]
    if ending == "仄平仄仄平" and tones(line[-3], system) == {False}:
        return [VerseFinding(code="lone_level", line=number, words=[line[-4]], positions=[len(line) - 3])]
    return []
