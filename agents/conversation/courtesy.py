"""Thanks and praise, which come alone or around a request: "Lovely, thanks! Now one for Kyoto"."""

import re

from agents.conversation.vocabulary import pattern

_THANKS = (
    r"(?:(?:many|no|non|un grand) )?(?:thanks?(?: you)?|thx|ty|cheers|merci)"
    r"(?: (?:a lot|(?:so|very) much|again|in advance|beaucoup|bien|encore|d'avance|à (?:toi|vous)))?"
    "|(?:非常|太)?(?:[谢謝]{2}|多[谢謝]|感[谢謝])[你您]?[啦了啊]?|(?:どうも)?ありがとう?(?:ございま(?:す|した))?"
)
_PRAISE = (
    r"(?:(?:that|this|it)(?: one)?(?:'?s| is| was) |what an? )?(?:(?:so|very|really|much) )*"
    r"(?:ok(?:ay)?|good|great|nice|lovely|perfect|cool|wow|beautiful|amazing|awesome|brilliant|wonderful|better)"
    r"(?: (?:one|poem|haiku|job|work))?|(?:i )?(?:really )?(?:love|like) (?:it|that|this)(?: one| poem)?|well done",
    r"(?:c'(?:est|était) )?(?:(?:très|tres|trop|vraiment) )*"
    r"(?:beau|joli|bien|super|parfait|g[ée]nial|magnifique|bravo|top|mieux)(?: poème| haïku)?|j'adore|d'accord",
    "(?:[这這]首[诗詩]?)?(?:[写寫]得)?(?:真|很|太|非常|挺)*(?:好|棒|美|不[错錯])[的了啊呀诗詩]?|我?很?喜[欢歡](?:[这這]首[诗詩]?)?",
    "(?:とても|すごく)?(?:いい|良い|素敵な?|すてきな?|すごい|素晴らしい|きれいな?|上手)(?:詩|句|俳句)?(?:です|だ)?ね?|気に入りました",
)
_COURTESY = pattern(_THANKS, *_PRAISE)
_CLAUSE = re.compile(r"([^,.!?。]*)[,.!?。 ]*")
_CLOSING_THANKS = pattern(rf"[,.!?。 ]+(?:{_THANKS})[.!。 ]*$")
_NICE_THE_TOWN = pattern(r"nice[,.] ?(?! |now|another|one more|can|could|make|but|thank|$)")


def without_courtesy(text: str) -> str:
    """What is left of `tidy` text without its opening thanks or praise and its closing thanks. It may be nothing."""
    while text and not _NICE_THE_TOWN.match(text):
        clause = _CLAUSE.match(text)
        if not (clause and _COURTESY.fullmatch(clause[1].strip(" 👍🙏❤️😊"))):
            break
        text = text[clause.end() :]
    return _CLOSING_THANKS.sub("", text)
