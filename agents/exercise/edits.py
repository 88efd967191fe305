"""Recognises "Make question 3 harder" and its like, in the four interface languages."""

import re
import unicodedata
from typing import Literal

from agents.exercise.schema import Edit
from agents.language import unaccented

_LONGEST = 300
_COUNTS = [
    "one an a another un une 一",
    "two deux 二 两",
    "three trois 三",
    "four quatre 四",
    "five cinq 五",
    "six 六",
    "seven sept 七",
    "eight huit 八",
    "nine neuf 九",
    "ten dix 十",
]
_ORDINALS = "first|premiere second|deuxieme|seconde third|troisieme fourth|quatrieme fifth|cinquieme sixth|sixieme"
_VALUES = {word: value for value, words in enumerate(_COUNTS, start=1) for word in words.split()} | {
    word: value for value, words in enumerate(_ORDINALS.split(), start=1) for word in words.split("|")
}
_LAST = "last|final|derniere|最后一|最後"
_NUMBER = (
    r"(?:\d{1,3}(?![\da-z問道])"
    r"|(?:one|two|three|four|five|six|seven|eight|nine|ten|deux|trois|quatre|cinq|sept|huit|neuf|dix)\b)"
)
_CJK_NUMBER = r"(?:\d{1,3}|[一二两三四五六七八九十])"
_NAMED = re.compile(
    rf"(?:\bquestions? ?(?:no ?|n° ?|#|number |numero )?|\bq|問題?|问题)({_NUMBER}(?: ?(?:,|and|et|&|と|、|和|-|to|a) ?"
    rf"(?:la )?{_NUMBER})*)"
    rf"|第 ?({_CJK_NUMBER}(?:[、,和]{_CJK_NUMBER})*) ?[道小个]?[题題問问]|({_CJK_NUMBER})(?:問目|番)"
    rf"|(\b(?:{_ORDINALS.replace(' ', '|')})|{_LAST}|\b\d{{1,2}}(?=st|nd|rd|th|e))"
    r"(?:st|nd|rd|th|eme|ere|e)? ?(?:question|道?题|の問)"
)
_WHOLE = re.compile(
    r"(?:please |can you |could you )?(?:make (?:it|them|this|(?:the|this) (?:exercise|worksheet|sheet|questions)) )?"
    r"(?:a bit |a little |much )?(?:harder|easier|simpler|(?:more|less) (?:difficult|challenging))(?:,? please)?"
    r"|(?:rends?[- ](?:le|la|les|l'exercice|la fiche|les questions) )?(?:un peu )?(?:plus|moins) "
    r"(?:dure?|difficile|facile|simple)s?(?:,? s[tv]p)?"
    r"|请?(?:把(?:题目|练习|它)改得?|出得?)?[再更]?(?:难|简单|容易)一?[点些]儿?吧?"
    r"|(?:問題を|全体を)?(?:もっと|もう少し|少し)?(?:難しく|むずかしく|易しく|やさしく|簡単に)(?:して)?(?:ください)?"
)
_ADD = re.compile(
    rf"(?:\badd|\br?ajoute[rz]?(?:-moi)?) ({_NUMBER}|another|an?|une?) (?:\w+ ){{0,2}}questions?\b"
    rf"|(?:再[加出来]|增加|添加|加) ?({_CJK_NUMBER}) ?[道个]?题|({_CJK_NUMBER})問を?(?:追加|増や|足し)"
)
_ABOUT_THE_ANSWER = re.compile(
    r"^(?:why|how|what|is|was|i)\b(?!'d like| would like| want)"
    r"|\b(?:explain|help|hint|pourquoi|comment|explique\w*|aide)\b"
    r"|\bmy answer|\bma reponse|为什么|怎么|解释|なぜ|どうして|どうやって|教えて|説明"
)
_Action = Literal["harder", "easier", "replace", "remove", "other"]
_ACTIONS: list[tuple[_Action, str]] = [
    ("easier", r"too (?:hard|difficult)|less (?:hard|diff|chall)|(?:trop|moins) (?:dur|difficile)|太难|難しすぎ|降低"),
    ("harder", r"too (?:easy|simple)|(?:trop|moins) (?:facile|simple)|太简单|太容易|簡単すぎ|易しすぎ"),
    (
        "harder",
        r"harder|tougher|trickier|more (?:diff|chall)|plus (?:dur|difficile|compliq)|durci|难|難しく|むずかしく",
    ),
    ("easier", r"easier|simpler|plus (?:facile|simple)|简单|容易|易しく|やさしく|簡単に"),
    (
        "remove",
        r"\b(?:remove|delete|drop|supprime[rz]?|enleve[rz]?|retire[rz]?) (?:the |la |les )?(?:\w+ )?q",
    ),
    ("remove", r"删|去掉|削除|消して"),
    ("replace", r"\b(?:replace|change|swap|redo|regenerate|remplace|changer?|refais)\b|换|替え|変え|変更|作り直"),
    (
        "other",
        r"\b(?:make|rewrite|reword|fix|add|remove|rends?|reecris|reformule|modifie|ajoute)\b|改|[直に]して",
    ),
]
_SAYS_HOW = re.compile(
    r"\b(?:with|by|to|into|about|on|so|par|avec|sur|pour|en)\b(?! (?:another|une autre|\d))"
    r"|换成|改成|关于|について|[にの]変え"
)


def read_edit(message: str, questions: int) -> Edit | None:
    """The change that a message asks for in a sheet of so many questions, or None if it is about something else."""
    if len(message) > _LONGEST:
        return None
    text = unaccented(message.casefold().replace("’", "'"))
    text = " ".join(unicodedata.normalize("NFC", text).split()).strip(" .!?。")
    if _ABOUT_THE_ANSWER.search(text):
        return None
    named = [number for found in _NAMED.finditer(text) for number in _numbers(found[found.lastindex or 0], questions)]
    if not named and (added := _ADD.search(text)):
        count = _numbers(added[added.lastindex or 0], questions)[0]
        return Edit(action="other" if _SAYS_HOW.search(text) else "add", added=count, words=message)
    action = next((action for action, pattern in _ACTIONS if re.search(pattern, text)), None)
    if action is None or not (named or _WHOLE.fullmatch(text)):
        return None
    if action == "replace" and _SAYS_HOW.search(text):
        action = "other"
    return Edit(action=action, questions=sorted(set(named)), words=message)


def _numbers(words: str, last: int) -> list[int]:
    if re.fullmatch(_LAST, words):
        return [last]
    if span := re.fullmatch(r"(\d+) ?(?:-|to|a) ?(\d+)", words):
        return list(range(int(span[1]), int(span[2]) + 1))
    found = re.findall(r"\d+|[a-z]+|[一二两三四五六七八九十]", words)
    return [int(word) if word.isdigit() else _VALUES[word] for word in found if word.isdigit() or word in _VALUES]
