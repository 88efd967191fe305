"""The words with which English essays signal what a sentence is doing."""

import re


def _any_of(phrases: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{phrases})\b", re.IGNORECASE)


REASON = _any_of(
    "because|since|therefore|thus|hence|consequently|as a result|due to|so that|leads? to|which means|this means"
    "|this shows|this suggests|this proves|for this reason|that is why|in order to"
)
EXAMPLE = _any_of(
    "for example|for instance|such as|according to|an example|to illustrate|in fact|specifically|research shows"
    "|studies show|(?:author|article|text|passage|source) (?:states|says|explains|mentions)|in paragraph"
)
OTHER_VIEW = _any_of(
    "however|although|even though|on the other hand|despite|whereas|nevertheless|nonetheless|in contrast|admittedly"
    "|critics|opponents|(?:some|others)(?: people)? (?:may |might |would |could )?(?:say|argue|think|believe)"
)
LINK = _any_of(
    "first(?:ly| of all|(?=,))|second(?:ly|(?=,))|third(?:ly|(?=,))|finally|lastly|furthermore|moreover|in addition"
    "|additionally|another|similarly|likewise|meanwhile|afterwards?|eventually|to begin|not only|as well as|instead"
    "|however|therefore|on the other hand|as a result|for example|for instance|in conclusion|overall|although"
)
CLOSING = _any_of(
    "in conclusion|to conclude|to sum (?:it |this )?up|in summary|to summari[sz]e|all in all|overall|in the end"
    "|ultimately|in closing|in short|for (?:all )?these reasons|as you can see"
)
CONSEQUENCE = _any_of("if|would|could|should|might|may")
OPINION = _any_of("I (?:think|believe|feel|agree|disagree)|in my (?:opinion|view)|should|must|the best|is important")
QUOTATION = re.compile(r'"[^"]{15,400}"')
