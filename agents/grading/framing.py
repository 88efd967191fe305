"""What stands around an essay without being part of it: a name block, the copied question, a list of sources."""

import re
from itertools import pairwise

from agents.grading.manuscript import CJK, WORD, Manuscript, Span, count_words
from agents.grading.scorer.lexicon import FUNCTION_WORDS, everyday_words
from agents.wrapping import is_closed

_MOST_HEADING_LINES = 10
_LONGEST_HEADING_LINE = 12  # words
_SHORTEST_INLINE_COPY = 10  # words: a shorter question that opens a paragraph is a fair way to begin

_MONTH = (
    "jan(?:uary|vier)?|feb(?:ruary)?|février|mar(?:ch|s)?|apr(?:il)?|avril|ma[yi]|june?|juin|july?|juillet"
    "|aug(?:ust)?|août|(?:sept?|oct|nov|d[eé]c)(?:[eo]mb(?:er|re)|ob(?:er|re))?"
)
_LABEL = re.compile(
    r"(?:(?:(?:full|first|last|student|pupil|candidate|teacher)(?:'s)? )?(?:name|id|number|no\.?)|surname|student|pupil"
    r"|class|form|grade|year|set|group|period|block|date|due(?: date)?|teacher|instructor|professor|course|subject"
    r"|school|assignment|e-?mail|author|by|words?(?: count)?|nom(?: et prénom)?|prénom|classe|professeur|élève"
    r"|姓名|班级|学号|日期|学校|名前|氏名|クラス|出席番号) ?[:：]",
    re.IGNORECASE,
)
_TOPIC = re.compile(r"(?:essay )?(?:topic|prompt|question|task|sujet|consigne|課題|テーマ) ?[:：] ?", re.IGNORECASE)
_HEADING_LINE = re.compile(
    rf"\b\d{{1,4}}[/.-]\d{{1,2}}[/.-]\d{{1,4}}\b|\b\d{{1,2}}(?:st|nd|rd|th|er)? (?:of )?(?:{_MONTH})\b"
    rf"|\b(?:{_MONTH})\.? \d{{1,4}}(?:st|nd|rd|th)?\b|\d+月\d+日|\d ?[年级組组班]+ ?[（(]?\d*[)）]?[組班番]"
    r"|^(?:mrs?|ms|miss|mx|dr|prof(?:essor)?|mme|m)\.? [\w'-]+(?: [\w'-]+)?$|^by(?: [\w'.-]+){1,3}$|\S@\S+\.\w"
    r"|\b(?:period|block|year|grade|class|form|room|set|english|ela|eng|lit(?:erature)?) ?(?:\d{1,3}[a-z]?|i{1,3}|iv)\b"
    r"(?! [a-z]{3})|\b\d{1,2}(?:st|nd|rd|th) (?:period|grade|hour|block)\b"
    r"|(?:^|[ ,])\d{1,2}(?:[a-h]|(?:e|ème|nde) ?\w?)$"
    r"|^(?:ap |honou?rs )?(?:english(?: language| literature)?|language arts)$|^\d{4,}$",
    re.IGNORECASE,
)
_WORD_COUNT = re.compile(r"[(\[]?(?:word count ?:? ?\d+(?: words)?|\d+ (?:words|mots))[)\].]*", re.IGNORECASE)
_INSTRUCTION = re.compile(
    r"(?:Give (?:\w+ ){0,2}(?:reasons|examples)|Write (?:an?|about|at least|between|\d)|Support your|Use (?:\w+ ){0,3}"
    r"(?:reasons|examples|details|evidence|sources)|Discuss(?:\.| both)|Explain your|Justify your|You should write"
    r"|In your (?:essay|response|answer)|Be sure to include|To what extent do you)"
)
_SOURCES = (
    r"(?:works? (?:cited|consulted)|bibliograph(?:y|ie)|references?(?: list)?|sources?(?: used| cited| consulted)?"
    r"|citations|sitographie|références|参考文献|参考资料|引用文献)"
)
_SOURCES_HEADING = re.compile(rf"(?:^|(?<=[.!?] ))(?=[^a-z])(?i:{_SOURCES})(?: ?[:：]|\.?$)", re.MULTILINE)
_REFERENCE_SIGN = re.compile(
    r"https?://|www\.|\bdoi\b|\bISBN\b|\b(?:Accessed|Retrieved)\b|\((?:\d{4}\w?|n\.d\.)[,)]|\bpp?\. ?\d|\bvol\. ?\d"
    r"|[,.:] (?:1[5-9]|20)\d\d[.,]|\.(?:com|org|net|edu|gov)\b"
)
_REFERENCE_OPENING = re.compile(
    r"""(?:\[\d+\] ?|\d+\. |[-•*] )?(?:[A-Z][\w'-]+, [A-Z]|"[^"]+\."|https?://|www\.)|\[\d+\]"""
)


def stated_topic(manuscript: Manuscript) -> str:
    """What a `Topic:` line at the head of the essay says."""
    lines = (manuscript.text[start:end] for start, end in manuscript.paragraphs[:-1][:_MOST_HEADING_LINES])
    return next((line[label.end() :] for line in lines if (label := _TOPIC.match(line))), "")


def heading(manuscript: Manuscript) -> list[Span]:
    """The name, class, teacher and date above an essay, and a count of its words below. The title stays."""
    text, found = manuscript.text, []
    for span in manuscript.paragraphs[:-1][:_MOST_HEADING_LINES]:
        line = text[span[0] : span[1]]
        size = count_words(line) / (3 if re.search(f"[{CJK}]", line) else 1)
        short = size <= _LONGEST_HEADING_LINE and not (is_closed(line) and size > 5)
        if _TOPIC.match(line) or (_LABEL.match(line) and size <= 2 * _LONGEST_HEADING_LINE):
            found.append(span)
        elif not short:
            break
        elif _HEADING_LINE.search(line) or _is_a_name(line, text[span[1] :]):
            found.append(span)
    return found + [span for span in manuscript.paragraphs[1:][-1:] if _WORD_COUNT.fullmatch(text, *span)]


def _is_a_name(line: str, rest: str) -> bool:
    """A title is usually made of everyday words, or of words that the essay takes up."""
    words = WORD.findall(line.casefold())
    if not 2 <= len(words) <= 4 or not all(part[0].isupper() for part in line.split()) or line[-1] in "?!,":
        return False
    if (
        FUNCTION_WORDS.intersection(words) - {"will", "may"}
        or set(words) & set(WORD.findall(rest.casefold())) - FUNCTION_WORDS
    ):
        return False
    next_line = rest.strip().partition("\n")[0]
    heads_a_block = count_words(next_line) <= _LONGEST_HEADING_LINE and not is_closed(next_line)
    return heads_a_block or not everyday_words().issuperset(words)


def copied_question(manuscript: Manuscript, topic: str) -> list[Span]:
    """The task's own sentences, where they open the essay or fill a paragraph."""
    asked = WORD.findall(Manuscript.of(topic).flat.casefold())
    asked_pairs = set(pairwise(asked))

    def is_copied(span: Span) -> bool:
        sentence = manuscript.text[span[0] : span[1]]
        words = WORD.findall(sentence.casefold())
        shared = sum(pair in asked_pairs for pair in pairwise(words))
        return words == asked or (len(words) >= 3 and shared >= 0.9 * (len(words) - 1))

    def is_instruction(span: Span) -> bool:
        return bool(_INSTRUCTION.match(manuscript.text, *span))

    found: list[Span] = []
    for number, (start, end) in enumerate(manuscript.paragraphs):
        sentences = [span for span in manuscript.sentences if start <= span[0] < end]
        own = [span for span in sentences if not (is_copied(span) or (number < 2 and is_instruction(span)))]
        opens_the_essay = number <= len(found) + bool(manuscript.title)
        # With no topic to compare, an instruction still shows that the sentence or two before it are the task.
        ends_as_a_task = number < 2 and sentences and is_instruction(sentences[-1]) and len(own) <= 2
        if number == 0 and manuscript.title and (own or not manuscript.without([(start, end)]).title):
            continue  # a title is not counted either, and may well be the topic
        if sentences and (not own or (ends_as_a_task and end < len(manuscript.text))):
            found.append((start, end))
        elif opens_the_essay and own and count_words(manuscript.text[start : own[0][0]]) >= _SHORTEST_INLINE_COPY:
            found.append((start, own[0][0] - 1))
    return found


def references(manuscript: Manuscript) -> list[Span]:
    """A list of sources at the end. Prose under such a heading is still marked."""
    text = manuscript.text
    for title in _SOURCES_HEADING.finditer(text):
        entries = [line for line in text[title.end() :].split("\n") if line.strip()]
        if title.start() > 0 and all(_REFERENCE_SIGN.search(line) or not _is_prose(line) for line in entries):
            return [(title.start(), len(text))]
    start = len(text)
    for span in reversed(manuscript.paragraphs[1:]):
        line = text[span[0] : span[1]]
        if not (_REFERENCE_OPENING.match(line) and _REFERENCE_SIGN.search(line)) or _is_prose(line):
            break
        start = span[0]
    return [(start, len(text))] if start < len(text) else []


def _is_prose(line: str) -> bool:
    words = WORD.findall(line)
    return len(words) > 15 and sum(word in FUNCTION_WORDS for word in words) > 0.3 * len(words)
