"""What a pupil types during practice that is not an answer."""

import re
from typing import Literal

PracticeStep = Literal["hint", "skip", "stop", "easier", "harder"]

_POLITE = re.compile(
    r"\b(?:please|pls|thanks|thank you|ok(?:ay)?|now|for (?:now|today)|s'il (?:te|vous) pla[iî]t"
    r"|s[tv]p|merci|maintenant"
    r"|(?:can|could) (?:i|we|you)(?: have| get)?|i(?: want| need|'d like)(?: to)?|let'?s|give me|show me|tell me"
    r"|je (?:veux|voudrais)|on peut|donne[- ]moi|an?|the|une?|la|this(?: one)?|question)\b"
    r"|[,.!?。？！，]|请|吧|ください"
)
_STEPS: dict[PracticeStep, str] = {
    "hint": r"hint|clue|help(?: me)?|i ?d(?:on'?t |o not )?k(?:now)?|no idea|i don'?t (?:understand|get it)|i'?m stuck"
    r"|(?:how|what) do i (?:do|start|solve)(?: it)?|explain(?: it)?|(?:what(?: is|'s) )?(?:solution|answer)"
    r"|dunno|not sure|chai?s pas|j'?sais pas"
    r"|indice|aide(?:[- ]moi)?|jsp|je (?:ne )?(?:sais|comprends) pas|j'ai pas compris|aucune idée|réponse"
    r"|comment (?:on fait|faire)|explique(?:[- ]moi)?"
    r"|提示|我?不(?:知道|会|懂)|怎么做|ヒント|[わ分]か(?:らない|りません)|解答|答案|答え",
    "skip": r"skip(?: it)?|next(?: one)?|pass|another(?: one)?|(?:je )?passer?|suivante?|autre"
    r"|跳过|下一题|スキップ|次へ?",
    "stop": r"(?:stop|quit|exit|end|finish)(?: (?:it|here|practi[cs](?:e|ing)))?|(?:i'?m |i am )?(?:done|finished)"
    r"|cancel|(?:that'?s )?enough|no more|(?:good)?bye|(?:j'|on )?arr[êe]te[rz]?|fin|(?:j'ai )?fini|terminer|quitter"
    r"|annuler|au revoir|ça suffit|停止?|结束|退出|不练了|終了|やめ(?:る|ます|たい)|終わり",
    "easier": r"easier(?: one)?|(?:it'?s |is )?too (?:hard|difficult)|plus facile|(?:c'est )?trop (?:dur|difficile)"
    r"|太难了?|简单一?点|難しすぎる?|もっと簡単に",
    "harder": r"harder(?: one)?|(?:it'?s |is )?too easy|plus (?:dur|difficile)|(?:c'est )?trop facile"
    r"|太简单了?|难一?点|簡単すぎる?|もっと難しく",
}
_REQUEST = re.compile(
    r"^(?:who|what|what'?s|when|where|why|how|which|can you|could you|please|write|tell|give|make|translate|explain"
    r"|qui|que|c'est quoi|quel(?:le)?s?|qu'est|quand|où|pourquoi|comment|peux"
    r"|[ée]cris|raconte|donne|fais|traduis|explique)\b"
    r"(?:\W+[^\W\d]+){2}|什么|为什么|帮我|请问|教えて|とは|ですか"
)


def read_step(typed: str) -> PracticeStep | None:
    if typed.strip() in ("?", "？"):
        return "hint"
    words = " ".join(_POLITE.sub(" ", typed[:200].casefold().replace("’", "'")).split())
    return next((step for step, pattern in _STEPS.items() if re.fullmatch(pattern, words)), None)


def is_a_request(typed: str) -> bool:
    """A question or an order in words, with no formula in it."""
    return bool(_REQUEST.search(typed[:200].casefold().replace("’", "'"))) and not re.search(r"[=^+/√²]", typed)
