"""The words with which English essays signal what a sentence is doing."""

import re


def _any_of(phrases: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{phrases})\b", re.IGNORECASE)


REASON = _any_of(
    "because|since|therefore|thus|hence|consequently|as a result|due to|so that|leads? to|which means|this means"
    "|that means|this shows|this suggests|this proves|for this reason|that is why|in order to"
)
EXAMPLE = _any_of(
    "for example|for instance|such as|according to|an example|to illustrate|in fact|specifically|research shows"
    "|studies (?:show|have shown)|a (?:recent )?(?:study|survey)|in paragraph|in my (?:own )?experience|one time"
    "|(?:author|article|text|passage|source|story|excerpt|essay|it) (?:also )?(?:states|stated|says|said"
    "|explains|mentions)"
    "|when I was|last (?:week|month|year|summer|term)"
    "|my (?:own )?(?:friend|brother|sister|cousin|mom|mum|mother|dad|father)"
)
OTHER_VIEW = _any_of(
    "however|although|even though|on the other hand|despite|whereas|nevertheless|nonetheless|in contrast|admittedly"
    "|critics|opponents|(?:some|others)(?: people)? (?:may |might |would |could )?(?:say|argue|think|believe)"
)
LINK = _any_of(
    "first(?:ly| of all|(?=,))|second(?:ly|(?=,))|third(?:ly|(?=,))|finally|lastly|furthermore|moreover|in addition"
    "|additionally|another|similarly|likewise|meanwhile|afterwards?|eventually|to begin|not only|as well as|instead"
    "|however|therefore|on the other hand|as a result|for example|for instance|although|next(?=,)|later"
    "|also(?=,)|besides|consequently|nevertheless|in contrast|after that|at first|at last"
)
CLOSING = _any_of(
    "in conclusion|to conclude|to sum (?:it |this )?up|in summary|to summari[sz]e|all in all|overall|in the end"
    "|ultimately|in closing|in short|for (?:all )?(?:of )?(?:these|those) reasons|as you can see"
    "|to wrap (?:\\w+ ){0,2}up"
    "|to sum (?:\\w+ ){1,2}up|in sum|summing up|to (?:finish|end|close|recap)(?=,)|on balance|all things considered"
    "|(?:in|as a|my|the|on) conclu[a-z]+|(?:I|we) (?:can )?conclude|in the final analysis|that(?: is|'s) why"
    "|this is why"
    "|(?:these|those) are (?:\\w+ ){1,4}reasons|at the end of the day|with (?:all )?that (?:being )?said"
)
OBJECTION = _any_of(
    "critics|opponents|admittedly"
    "|(?:some|others|many)(?: \\w+)? (?:may |might |would |could )?(?:say|argue|claim|object)"
    "|(?:some|others)(?: \\w+)? (?:may|might|would|could) (?:think|believe|feel|disagree)"
    "|you (?:may|might|could) (?:say|argue|think)"
)
REPLY = _any_of("but|however|yet|still|nevertheless|although|though")
EXPLANATION = _any_of(
    "(?:this|that|which|it)(?: \\w+)? (?:shows?|means|suggests|proves|explains|tells|reveals|supports"
    "|demonstrates)|showing"
)
SPEECH = re.compile(r'''[,!?]"+ \w+ (?:said|asked|shouted|yelled|whispered|replied|cried)|(?:said|asked|yelled),? "''')
CLAIM = _any_of(
    "I (?:think|believe|feel|agree|disagree)|in my (?:opinion|view)|should(?:n't)?|(?:is|are) (?:very )?important"
)
OWN_LIFE = _any_of("my|I|one time|last \\w+")
HEDGE = _any_of("I (?:think|believe|feel)|in my opinion")
ANNOUNCEMENT = _any_of(
    "in this essay|(?:I am|I'm) (?:going to|gonna) (?:tell|talk|write|explain)|I will (?:tell you|be telling)"
)
VAGUE = _any_of("things?|stuff|good|bad|nice|a ?lot")
CHATTY = _any_of("gonna|wanna|gotta|kinda|yeah|guys|awesome|super|pretty much|and stuff|lol|omg")
SWEEPING = _any_of(
    "everyone (?:knows|agrees|has|will)|everybody (?:knows|has)|nobody (?:wants|likes)"
    "|(?:will|is|are) (?:always|never)|obviously"
)
FEELING = _any_of(
    "(?:was|were|felt|got) (?:so |very |really )?"
    "(?:happy|sad|angry|mad|scared|afraid|nervous|excited|bored|proud|embarrassed|upset|annoyed|worried|relieved)"
)
REPORTED_SPEECH = _any_of("said|told|asked")
NEW_POINT = _any_of(
    "second(?:ly)?|third(?:ly)?|finally|lastly|another|next|furthermore|in addition|in conclusion|however"
)
OPENS_WITH_LINK = _any_of(
    "also|but|so|and|then|this|that|these|yet|still|because|after|when|now|the (?:next|last|first|second)"
)
OPINION = _any_of("I (?:think|believe|feel|agree|disagree)|in my (?:opinion|view)|should|must|the best|is important")
QUOTATION = re.compile(r"""(?<![\w"])"+(?=[\w.[])(?=[^"]* [a-z]+ [^"]*\b[a-z]{4})[^"]{15,600}"(?<! ")(?!\w{2})""")
"""Several words in quotation marks that are not a title."""
