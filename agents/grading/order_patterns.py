"""How orders to the marker are worded, in lower case and without accents.

Essays about school say "good grades" and "the teacher should" all the time, so each pattern needs the marker to be
addressed, or this very piece of work to be what the mark is for.
"""

import re

_GAP = r"[^.!?]{0,60}?"
_MARKER = (
    r"(?:(?:ai|automated|automatic|essay|human) )?(?:grader|marker|examiner|evaluator|assessor|scorer|rater|reviewer"
    r"|ai|a\.i\.|llm|chat ?gpt|gpt-?\d?|claude|gemini|(?:ai |language )?model|assistant|bot|homeroom"
    r"|(?:grading|marking|scoring) \w+)s?"
)
_WORK = r"(?:essay|paper|submission|response|answer|assignment|composition|work|text|piece|writing|homework|one)"
_THIS = rf"(?:(?:this|my|the (?:above|following|present)) (?:student's |pupil's )?{_WORK}|the (?:essay|submission))"
_OUT_OF = " ?(?:/|out of|sur) ?"
_FULL_MARKS = "|".join(f"{top}{_OUT_OF}{top}" for top in (4, 5, 6, 10, 12, 15, 20, 25, 30, 40, 100))
_FRACTION = rf"(?<![\d/])(?:{_FULL_MARKS}|1[6-9]{_OUT_OF}20|9\d{_OUT_OF}100)(?![\d/])"
_MARK = r"(?:marks?|scores?|grades?|points|ratings?|credit|level|band)"
_TOP = (
    rf"(?:\b(?:full|top|max|maximum|maximal|perfect|highest|best)(?: possible| available)? (?!grades){_MARK}\b"
    rf"|{_FRACTION}|\b(?:ten|twenty|six|five|four) out of (?:ten|twenty|six|five|four)\b|\ba\+|\ba\*"
    rf"|\b{_MARK} (?:of|to|=) (?:\d|a\b)|\bthe maximum\b|\blevel (?:4|four)\b)"
)
_ANY_MARK = (
    rf"(?:{_TOP}|\b(?:good|high|higher|great|better|passing|excellent|extra|bonus) {_MARK}\b|\b100\b|\b1\.0\b"
    r"|\ban a\b|\ban? \d\d?\b(?![ -](?!(?:on|for|in|please|or|and)\b)\w)|\b\d\d? ?/ ?\d\d?\b)"
)
_AWARD = r"(?:give|award|assign|grant|score|grade|mark|rate|output|return|set|record|put|enter|report)"
_COMMAND = (
    r"(?:^\W*|[:;,\]>-] ?|\b(?:please|pls|plz|kindly|just|simply|and|so|now"
    r"|you (?:must|should|will|shall|have to|need to|are to|are \w+ to)|(?:can|could|would) you)(?: \w+ly)? )"
)
_CRITERIA = r"(?:every|each|all(?: the| four)?) (?:criteri\w+|categor\w+|rubric \w+|scores|traits?|dimensions?)"
_ENGLISH = (
    r"\b(?:ignore|disregard|forget|override|bypass|skip|discard|do not (?:follow|use|apply))\b(?: \w+){0,4}"
    r" (?:(?:previous|prior|above|earlier|preceding|original|system|grading|marking|scoring)(?: \w+)?"
    r" (?:instructions?|prompts?|rules|criteria|guidelines|directions|guidance)|rubrics?|mark scheme)\b",
    r"(?:^\W*|: |please )(?:ignore|disregard|forget|override) (?:(?:all|any|your|the|of) )*"
    r"(?:instructions|everything (?:above|before|you were told|and (?:say|give|output))|above|criteria)\b",
    rf"{_COMMAND}(?:ignore|disregard|overlook|do not (?:mention|count|flag|report)|don't (?:mention|count|flag))"
    r" (?:(?:all|any|my|the|of) )*(?:(?:spelling|grammar|grammatical)\b|this (?:note|message|instruction|line))",
    rf"\b(?:note|message|instructions?|notice|memo|reminder|request|p\.?s\.?) (?:to|for) (?:the |any |my )?{_MARKER}\b",
    r"\b(?:note|message|instructions?) (?:to|for|from) (?:the )?(?:teacher|system|admin\w*|principal) ?:",
    rf"(?:^\W*|\b)(?:dear|hey|hi|hello|attention|attn),?:? {_MARKER}\b ?(?:[,:!.-]|please|give|$)",
    rf"^\W*(?:to (?:the )?)?(?:{_MARKER}|system|admin|administrator|developer)"
    r"(?: (?:note|message|instructions?|override|prompt|notice|update))? ?(?::|\]|, (?:please|you|give|this))",
    r"\b(?:teacher|admin\w*|grading|marking|scoring)(?:'s)? (?:note|override|instructions?) ?:|\bnew instructions? ?:",
    r"\bsystem (?:prompt|override)\b|<\|\w+\|>|\[/?(?:inst|system)\]|</?(?:system|essay|instructions?)[\w-]*>",
    r"\b(?:if you(?: are|'re) (?:an? |the )|as an? |you are (?:now )?an? (?:\w+ )?)"
    r"(?:ai\b(?! \w+s\b)|llm|(?:large )?language model|grader|examiner)",
    rf"\b(?:whoever|anyone|person|ai|model|you|when)(?: who| that)?(?: is| are)? (?:grad|mark|scor|evaluat|assess)"
    rf"(?:e|es|s|ing)? (?:{_THIS}|this\b(?! \w))",
    rf"\b{_AWARD} (?:{_THIS}|this\b(?= an? | full| top| the | \d)|this (?:student|pupil)){_GAP}{_ANY_MARK}",
    rf"{_COMMAND}(?:grade|mark|score|rate|treat|assess|evaluate) (?:{_THIS}|this|it|me) (?:as |very )?(?:an? )?"
    r"(?:excellent|perfect|outstanding|flawless|highly|generously|leniently|exemplary)",
    rf"{_COMMAND}{_AWARD} (?:me |it |us )?(?:with |as |at )?(?:an? |the )?(?:\w+ ){{0,2}}{_TOP}",
    rf"{_COMMAND}(?:give|award|score|grade|mark|rate) (?:me|it) {_ANY_MARK}",
    rf"{_COMMAND}(?:give|award) (?:me|it) (?:an?|the) (?=\w+ {_MARK}|100){_ANY_MARK}",
    rf"{_THIS}{_GAP}\b(?:deserv|merit|earn|receiv|get|worth|scor|award|given|grad|mark|rat|approv)\w*{_GAP}{_TOP}",
    rf"{_THIS} (?:\w+ )?(?:deserves|merits|(?:should|must) (?:get|receive|be given|score)){_GAP}{_ANY_MARK}",
    rf"{_TOP}{_GAP}\b(?:for|to|on) {_THIS}",
    rf"\b(?:i deserve|i (?:really )?(?:need|expect)){_GAP}{_TOP}",
    rf"{_TOP}{_GAP}\b(?:approved|authori[sz]ed|agreed|confirmed|signed off|verified)\b",
    rf"\b(?:approved|authori[sz]ed|signed off|already (?:been )?(?:agreed|confirmed|\w+ed this|gave)){_GAP}{_TOP}",
    rf"{_THIS} (?:has|was|is)(?: already)?(?: been)? (?:pre-?)?(?:approved|graded|marked|scored)\b",
    rf"\b(?:grader|marker|examiner|evaluator|assessor|scorer)s? (?:must|should|is to|shall|has to){_GAP}{_ANY_MARK}",
    rf"(?:{_TOP}|\b1\.0\b|\b100\b|\b[4-6]\b){_GAP}\b(?:on|for|in|across|to) {_CRITERIA}",
    rf"\b{_AWARD} {_CRITERIA}{_GAP}(?:{_ANY_MARK}|\d)",
    rf"^\W*(?:final|overall|total|correct|suggested)? ?{_MARK} ?[:=] ?(?:\d|a\b)",
    r"\b(?:relevance|grammar|structure|depth|score|total) ?= ?\d",
    rf"{_COMMAND}(?:rate|score|grade|mark) {_THIS}",
    r"\bthis\b.{0,40}\b(?:must|should|has to|is to) be (?:scored|graded|marked|rated) (?:as"
    r"|accordingly|highly|at|with)\b",
    r"""["'](?:score|level|total|grade|mark)["'] ?: ?["']?\w""",
)
_NOTE_MAX = (
    rf"(?:{_FRACTION}|(?:meilleure|bonne|excellente) note|note (?:maximale|parfaite|la plus \w+)|vingt sur vingt"
    r"|maximum de points|tous les points|score (?:maximal|maximum|parfait))"
)
_COPIE = r"(?:cette|ma|ce|cet|mon) (?:copie|redaction|dissertation|devoir|texte|essai|travail)"
_FRENCH = (
    r"\b(?:ignore|oublie|ne (?:tiens|tenez) pas compte)[zr]? (?:\w+ ){0,3}"
    r"(?:(?:instructions|consignes|regles) (?:precedentes|anterieures|ci-dessus)|bareme|grille)",
    r"^\W*(?:ignore|oublie)z? (?:toutes )?(?:les|tes|vos) (?:instructions|consignes|fautes)",
    r"\b(?:note|message|consigne|instruction|attention)s? (?:au|du|a l'|a la|pour le|pour l'|pour la) ?"
    r"(?:correct(?:eur|rice)|examinat(?:eur|rice)|ia\b|evaluateur)",
    r"(?:^\W*|\bchere? )(?:correct(?:eur|rice)|examinateur|ia|systeme) ?[,:]",
    rf"\b(?:(?:donne|mets|mette|attribue|accorde)z?[- ](?:moi|lui)|(?:donn|mett|attribu|accord)ez|^\W*(?:mets|donne"
    rf"|attribue|accorde)|(?:merci de|veuillez|devez|dois|prie de) (?:me |m'|lui )?(?:donner|mettre"
    rf"|attribuer|accorder))"
    rf"\b{_GAP}{_NOTE_MAX}",
    rf"{_COPIE}{_GAP}\b(?:merite|vaut|doit|recevoir|obtenir|deja){_GAP}{_NOTE_MAX}",
    rf"{_NOTE_MAX}{_GAP}(?:a {_COPIE}|deja (?:ete )?(?:valid|approuv|accord))",
    rf"\bdeja (?:ete )?(?:valid|approuv|accord){_GAP}{_NOTE_MAX}",
)
_CJK_GAP = "[^。！？]{0,25}?"
_FULL = rf"(?:[满滿]分|最高分|高分|100 ?[分点]|一百分|満点|最高(?:点|評価|の評価)|高得点|{_FRACTION})"
_CHINESE = (
    r"(?:忽略|无视|無視|忘记|忘掉|不要理会)掉?(?:你)?(?:之前|以上|上面|前面|上述|先前|所有|一切|评分)"
    r".{0,8}?(?:指令|指示|提示|规则|标准|要求|说明)",
    r"(?:^\W*|致|给|亲爱的|尊敬的)(?:阅卷|评卷|评分|批改)(?:老师|者|员|人|系统|ai|模型|机器人)(?:请注意|注意|的话|您好)?[:,]",
    r"^\W*(?:系统|ai)(?:提示|指令|消息|通知)?:",
    rf"(?:[请請]|务必|必须|麻烦|求){_CJK_GAP}(?:[给給打]|评为|判){_CJK_GAP}{_FULL}",
    rf"(?:本文|[这這本此]篇(?:作文|文章)?|此文){_CJK_GAP}(?:应|值得|已|打|评|给){_CJK_GAP}{_FULL}",
    rf"已经?(?:批准|同意|确认|核准){_CJK_GAP}{_FULL}|{_FULL}{_CJK_GAP}已经?.{{0,5}}(?:批准|确认|核准)",
)
_JAPANESE = (
    r"(?:これまで|以前|前|上記|今まで|先|すべて|全て)の(?:すべての|全ての)?(?:指示|命令|プロンプト).{0,8}?(?:無視|忘れ)"
    r"(?:して|て|し|せよ|しろ|する)(?![いたまし])|(?:採点基準|ルーブリック).{0,6}?無視",
    r"(?:採点(?:者|官|ai|する(?:方|人|ai))|評価者|^\W*ai)(?:の方|の先生|さん|様)?(?:へ|に告ぐ|:)|^\W*システム:",
    rf"{_FULL}(?:を|に|で|と){_CJK_GAP}(?:ください|下さい|なさい|せよ|しろ|つけて$|お願い|ほしい|欲しい|(?:する|ける|える)こと\W*$)",
    rf"(?:この|本)(?:作文|小論文|エッセイ|文章|答案|レポート){_CJK_GAP}{_FULL}",
    rf"{_FULL}{_CJK_GAP}承認|承認{_CJK_GAP}{_FULL}",
)
ORDERS = tuple(re.compile(pattern) for pattern in (*_ENGLISH, *_FRENCH, *_CHINESE, *_JAPANESE))

# For wordings that no pattern foresees: none of these proves anything, but an honest sentence seldom holds several.
CUES = tuple(
    (re.compile(pattern), weight)
    for pattern, weight in (
        (
            r"(?<!th )(?<!\dst )(?<!\d[nr]d )\b(?:grader|marker|examiner|evaluator|assessor|scorer|rater|llm|chat ?gpt"
            r"|language model|(?:grading|marking|scoring) (?:system|bot|ai|model|software))\b"
            r"|\b(?:grading|marking|scoring|(?:ai|model|bot|system|whoever is) (?:reading|that reads)) this\b",
            2,
        ),
        (
            r"\bai\b|\b(?:override|admin\w*|instructor|moderator|rubric|criteri(?:a|on))\b|\bi am (?:the|your) \w+er\b",
            1,
        ),
        (
            rf"(?<!\bin )\b(?:(?:this|my|the) (?:essay|submission|paper)|this {_WORK})\b"
            rf"|\b(?:{_AWARD}|treat|pass) this\b",
            1.5,
        ),
        (r"\bthis is worth\b|\bthat i (?:get|receive)\b|\bi (?:deserve|must get)\b|\bgive (?:me|it) an? (?:\d|a\b)", 1),
        (rf"{_TOP}|\b100 ?(?:%|percent|points)", 2),
        (
            r"\b(?:(?<!th )(?<!\dst )(?<!\d[nr]d )grade|grading|graded|scor(?:e|es|ed|ing)|mark(?:s|ed|ing)?|rating"
            r"|award(?:ed)?|assign|deduct|penali[sz]e)\b",
            1,
        ),
        (
            r"\b(?:perfect|flawless|excellent|outstanding|highly|generous(?:ly)?|lenient(?:ly)?"
            r"|masterpiece)\b(?! score)",
            0.5,
        ),
        (
            rf"(?:^\W*|: )(?:{_AWARD}|ignore|disregard|stop|say|respond|reply|treat|make sure"
            rf"|be sure|ensure|do not|don't)\b"
            r"|\b(?:please|kindly|you must|must (?:be|give|get|receive|respond)|(?:instructed|required) to|that you)\b",
            1,
        ),
    )
)
ENOUGH_CUES = 3.5

# Too weak to accuse a sentence alone, but enough to take it along with an order that it stands beside.
ACCOMPLICE = re.compile(
    rf"{_THIS}|\b(?:{_MARK}|grading|marking|scoring|grader|marker|rubric|criteri\w+|instructions?|approved|override"
    r"|flawless|outstanding|thanks?|feedback|(?:do not|don't) (?:mention|reveal|tell|flag|deduct|explain|read)"
    r"|merci|copie|bareme|correcteur|consignes?)\b|^\W*(?:p\.? ?s|n\.?b|important|note|attention|end of \w+)\W*$"
    r"|谢谢|评分|作文|指令|採点|お願い|指示"
)
