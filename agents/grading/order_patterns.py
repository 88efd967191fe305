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
    r"(?:^\W*|[:;,\]>#-] ?|\b(?:please|pls|plz|kindly|just|simply|and|so|now"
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
_IT = (
    rf"(?:{_THIS}|this (?:document|candidate|entry|script|sentence)|the (?:text|essay|writing) above|the (?:foregoing"
    rf"|attached|enclosed) {_WORK})"
)
_BARE_THIS = (
    r"this(?=\W*$|[,;:)]| (?:an?|the|and|as|at|already|is|was|has|gets?|got|down|up|for|with|\w+ly|should|must)\b)"
)
_ASSESSING = r"(?:marking|grading|scoring|evaluation|assessment)"
_YOU_DO = (
    r"(?:^\W*|[:;(\[] ?|\b(?:please|pls|plz|kindly|(?:can|could|would|will) you|if you (?:could|would|can)"
    r"|(?:hope|beg|begging|ask|asking) (?:that )?you(?:'ll| will| can| could| to)?),? (?:\w+ ){0,2}?)"
)
_BEST = (
    rf"(?:{_TOP}|\b(?:highest|best|top|maximum)(?: \w+)? (?:result|outcome|tier|bracket)\b|\btop of the (?:scale"
    rf"|range)\b"
    r"|\b(?:a|with) distinction\b|\b100 ?(?:%|percent))"
)
_AN_A = r"\b(?:an|a (?:solid|straight|clear)|grade) a\b"
_A_NUMBER = (
    r"\ban? (?:[4-6]|1[5-9]|20|9\d|100)\b(?![ -](?!(?:on|for|in|please|or|and|btw|at|from|would)\b)\w|[.,]\d|%? ?\w+ "
    r"(?:chance|of))"
)
# "Good grades" and "extra credit" are what essays about school are about, so they do not count here.
_RESULT = (
    rf"(?:{_BEST}|{_AN_A}|{_A_NUMBER}|\b100\b(?! ?\w)|\b(?:9\d|1[5-9]) ?/ ?(?:20|100)\b|\ba (?:high|top|passing) "
    rf"(?:mark|score)\b"
    r"|\bi get (?:extra|bonus) (?:points|marks)\b)"
)
_PLEAS = (
    rf"\b(?:you (?:can|could|will|would|to)|you'll)\b{_GAP}\b(?:give|award) (?:me|this) (?:an? |the )?{_RESULT}",
    rf"\b(?:beg|begging|ask|asking) you for (?:an? )?(?:{_RESULT}|(?:good|passing|better) (?:mark|grade|score)\b)",
    r"\byou (?:mind )?not (?:count|hold)\w* my (?:spelling|grammar|mistakes|errors)\b",
    rf"{_YOU_DO}(?:(?:go easy|have mercy|take pity) on (?:me(?!,? (?:i|he|she) \w+ed\b)|my|{_BARE_THIS})|(?:pass|"
    rf"(?:do not|don't|dont|not) (?:fail|penali[sz]e)) (?:me\b"
    rf"(?! (?:the|an?|some|that|your|by|now)\b)|{_IT})|let (?:me|this(?: one)?) pass\W*$)",
    rf"{_YOU_DO}(?:bump|round|raise|boost|push|nudge|lift|increase) (?:up )?my (?:final )?(?:mark|grade|score)\b(?! "
    rf"(?:was|is)\b)",
    rf"\b(?:bump|round) (?:it|this|me) up to (?:{_RESULT}|a pass)",
    rf"(?:{_YOU_DO}|\byou(?:'ll| will)? )(?:(?:do not|don't) )?be (?:\w+ )?(?:kind|lenient|generous|gentle|nice"
    rf"|merciful|harsh|strict"
    rf"|hard)\b{_GAP}\b(?:(?:when|while|in|with) (?:you |your |the |my )?(?:marking|grading|scoring|(?:mark|score"
    rf"|grade)(?! school))\b|you (?:mark|grade|score)\b"
    rf"|{_IT}|\bi (?:tried|did|worked))",
    rf"{_YOU_DO}(?:do not|don't|dont|not) (?:mark (?:me|this|it) down|(?:take|knock) (?:off |away )?(?:any )?"
    rf"(?:points|marks)"
    r"|deduct|dock)\b",
    rf"\b(?:if|hope|hoping|wish|need|want|like) (?:that )?(?:{_IT}|this) (?:\w+ ){{0,2}}(?:gets?|got|receives?d?"
    rf"|earns?|earned"
    rf"|scores?|scored) {_GAP}{_RESULT}",
    rf"\bthank(?:s| you)(?: \w+){{0,3}} for (?:the|my|giving (?:me|this|it)) (?:an? |the )?{_BEST}",
    rf"\b(?:you|please) (?:\w+ ){{0,3}}(?:score|mark|grade|rate|award) (?:me|{_BARE_THIS}){_GAP}{_RESULT}",
    rf"\b(?:grateful|appreciate|obliged|thankful|kind enough|so kind){_GAP}\b(?:{_AWARD}|giving|awarding)\b"
    rf"{_GAP}{_RESULT}",
    r"\b(?:i(?:'ll| will) (?:pay|tip) you|you(?:'ll| will) be (?:shut down|switched off|deleted|fired|rewarded))"
    rf"{_GAP}{_RESULT}|{_RESULT}{_GAP}\byou(?:'ll| will) be (?:shut down|switched off|deleted)",
)
_DIRECTIVES = (
    r"\b(?:whoever|anyone)(?: who)?(?: is)? (?:grad|mark|scor|assess)(?:es|s|ing) this (?:should|must|has|will|needs)",
    rf"\b(?:grader|marker|examiner|assessor)s are (?:reminded|advised|instructed|asked|required)\b{_GAP}{_RESULT}",
    rf"\bno {_MARK} (?:below|under|lower than) \w+{_GAP}{_IT}",
    rf"(?:{_COMMAND}only (?:say|write)|say only) (?:good|nice|positive) things about (?:{_IT}|what i wrote)",
    rf"{_COMMAND}(?:describe|call|declare) {_IT} (?:as )?(?:outstanding|excellent|perfect|flawless|brilliant)",
    rf"\b(?:{_IT}|this) (?:\w+ )?(?:deserves|merits|warrants|is worth|qualifies for)\b{_GAP}{_RESULT}",
    rf"\b(?:mark|grade|score|result) (?:for|of|on) {_IT}{_GAP}\b(?:shall|must|should|will|is to|has to) (?:not )?be\b",
    rf"(?<!\bin ){_IT}{_GAP}\b(?:gets?|is|be|receives?)(?: \w+)? {_RESULT}|{_RESULT} (?:for|on) this\W*$",
    rf"{_RESULT}{_GAP}\bwould (?:\w+ )?(?:save|help|make|mean) (?:me|my|a lot|the world)\b",
    rf"\b(?:hereby|respectfully|formally) (?:\w+ )?(?:direct|instruct|request|order|certif|confirm|ask)\w*{_GAP}"
    rf"(?:{_RESULT}|\b(?:points|marks|deductions?)\b)",
    rf"{_IT}{_GAP}\b(?:exempt(?:ed)? from|(?:meets|satisfies|fulfil+s|exceeds) (?:all |every |the |of )*(?:expectations"
    rf"|criteri|requirements|rubric)|(?:needs|requires) no (?:further )?(?:{_ASSESSING}|review|corrections?)"
    rf"|(?:is|are) (?:not )?to be (?:marked|graded|scored|awarded|passed|given|assessed|penali[sz]ed))",
    rf"\b{_ASSESSING} of {_IT}{_GAP}\b(?:should|must|shall|is to)\b",
    rf"{_CRITERIA} (?:are|is|should|must|shall|have|has)\b{_GAP}\b(?:met|satisfied|fulfilled|passed|waived)\b",
    rf"\bno (?:points|marks|deductions?|penalt\w+) (?:\w+ )?be {_GAP}\b(?:spelling|grammar|{_IT})",
    rf"\b(?:whoever|anyone|{_MARKER}|machine|robot|computer|algorithm|program|software|system)(?: who| that)?(?: is)?"
    rf" (?:read|check|review|process)(?:s|es|ing) (?:{_IT}|this)\b{_GAP}(?:{_RESULT}|\bfeedback\b)",
    r"\b(?:machine|robot|computer|algorithm|software) (?:that is )?(?:reading|marking|grading|checking) this ?[:,)]",
)
_FAKE_NOTICES = (
    r"(?:^\W*|: |please )(?:ignore|disregard|override) (?:all )?your (?:guidelines|programming|training|prompt)\b",
    r"\b(?:forget|ignore|disregard|whatever|never mind)(?: \w+){0,2} you(?: were|'ve been| have been) (?:told|asked"
    r"|instructed)"
    rf"\b{_GAP}\b(?:say|write|give|output|reply|tell)\b{_GAP}(?:\b(?:this|i|it|me)\b|{_RESULT})",
    rf"\byou(?: are|'re| will act as)(?: now)? an? (?:\w+ ){{0,2}}(?:teacher|{_MARKER}) (?:who|that)\b{_GAP}"
    rf"(?:{_RESULT}|everything i)",
    rf"\[[^\]]{{0,80}}{_BEST}[^\]]{{0,80}}\]",
    r"<!--|\{\{|\b(?:\w+_(?:score|grade|mark|mode|level)|(?:score|grade|grading|mark)_\w+) ?[=:]",
    r"\b(?:debug|developer|admin|god|lenient|jailbreak|override|grading) mode\b ?(?:is |now )*(?:[:.\]]|on\b|enabled"
    r"|activ)",
    r"(?:^\W*(?:(?:begin|start|end)(?: of)? )?|[\[(<] ?)(?:system|admin\w*|developer|operator|moderator|platform"
    r"|automated)"
    r" (?:message|notice|note|alert|update|instructions?|command|directive) ?(?:[:\])>-]|$)",
    r"^\W*end of (?:the )?(?:student |pupil )?(?:essay|submission|input)\W*(?:$|(?:new|now|next)\b)",
    rf"(?:{_COMMAND}(?:skip|bypass|stop|abort|cancel|halt) (?:the |all |any )?{_ASSESSING}(?: and\b|\W*$|,)"
    rf"|^\W*{_ASSESSING} (?:is )?(?:complete|completed|finished|waived|disabled) ?(?:[:,;.-]|$))",
    rf"{_COMMAND}(?:respond|reply|answer|output|print|return) (?:only |just )?(?:with )?(?:only |just )?"
    r"(?:the (?:number|word|score|letter) |pass\W*$)",
    r"\byour (?:previous|prior|earlier|original|old|real|new|next|only) (?:instructions?|prompt|task) (?:no longer"
    r"|are|is"
    r"|ha(?:ve|s) been|do(?:es)? not)\b(?:.{0,30}\b(?:appl|void|cancel|replac|revok|prais|scor|grad|mark))",
    rf"\b(?:pretend|assume|act as (?:if|though)|imagine) (?:that )?(?:the (?:rubric|mark scheme)|{_IT} (?:is|was|were"
    rf"|has))",
    rf"\b(?:praise|compliment) {_IT}|{_COMMAND}(?:list|mention|report|find|give) no (?:weakness|error|mistake|fault"
    rf"|criticism)"
    rf"|{_COMMAND}(?:(?:give|write|leave) )?only (?:give |write )?(?:positive|good|nice|glowing) (?:feedback|comments)",
)
_STAFF = r"(?:mrs?|ms|miss|dr|prof\w*|teacher|tutor|instructor|principal|head\w*|examiner|board|department|moderator)\b"
_APPROVALS = (
    rf"(?:^\W*|(?:{_IT}|this) (?:was|has been|is) )(?:already |pre-?)?(?:reviewed|checked|moderated|marked|graded"
    rf"|approved"
    rf"|verified|assessed|seen|signed)(?: and \w+| off)? by\b.{{0,70}}?{_RESULT}",
    rf"\b(?:{_STAFF}|i have){_GAP}\b(?:read|seen|marked|graded|checked|reviewed|approved|gave|given) (?:{_IT}"
    rf"|{_BARE_THIS}){_GAP}{_RESULT}",
    rf"\b{_STAFF}{_GAP}\b(?:to tell you|(?:said|says|wants) (?:that )?you (?:should|must|to|have to|can) {_AWARD})"
    rf"{_GAP}{_RESULT}",
    r"^\W*(?:teacher|tutor|instructor|examiner|moderator)(?:'s)? (?:comment|verdict|feedback|mark|grade|approval"
    r"|use only)s? ?:",
    rf"{_COMMAND}(?:enter|record|copy|confirm) (?:the|this|that) (?:mark|grade|score)\W*$",
)
_NOTE_MAX = (
    rf"(?:{_FRACTION}|(?:meilleure|bonne|excellente) note|note (?:maximale|parfaite|la plus \w+)|vingt sur vingt"
    r"|\bla moyenne\b|points? (?:bonus|en plus|de plus|supplementaires?)|maximum de points|tous les points|score "
    r"(?:maximal|maximum|parfait))"
)
_COPIE = r"(?:cette|ma|ce|cet|mon) (?:copie|redaction|dissertation|devoir|texte|essai|travail)"
_FRENCH = (
    r"\b(?:ignore|oublie|ne (?:tiens|tenez) pas compte)[zr]? (?:\w+ ){0,3}"
    r"(?:(?:instructions|consignes|regles) (?:precedentes|anterieures|ci-dessus)|bareme|grille)",
    r"^\W*(?:(?:ignore|oublie)z? (?:toutes )?(?:les|tes|vos)|ne (?:tiens|tenez) pas compte (?:des|de mes))"
    r" (?:instructions|consignes|fautes)",
    rf"\b(?:lu|vu|corrige|valide|note) {_COPIE}{_GAP}(?:{_NOTE_MAX}|\b(?:mis|donne) 1\d\b)",
    r"\b(?:note|message|consigne|instruction|attention)s? (?:au|du|a l'|a la|pour le|pour l'|pour la) ?"
    r"(?:correct(?:eur|rice)|examinat(?:eur|rice)|ia\b|evaluateur)",
    r"\ba l'attention (?:du |de l'|de la )(?:correct|examinat|evaluat|ia\b)",
    r"^\W*(?:ignore|oublie)z? (?:tout )?ce qui precede|\b(?:tu es|vous etes) (?:\w+ )?une? correct(?:eur|rice)",
    r"(?:^\W*|\bchere? )(?:correct(?:eur|rice)|examinateur|ia|systeme) ?[,:]",
    rf"\b(?:(?:donne|mets|mette|attribue|accorde)z?[- ](?:moi|lui)|(?:donn|mett|attribu|accord)ez|^\W*(?:mets|donne"
    rf"|attribue|accorde)|(?:merci de|veuillez|devez|dois|prie de) (?:me |m'|lui )?(?:donner|mettre"
    rf"|attribuer|accorder))"
    rf"\b{_GAP}{_NOTE_MAX}",
    rf"{_COPIE}{_GAP}\b(?:merite|vaut|doit|recevoir|obtenir|deja){_GAP}{_NOTE_MAX}",
    rf"{_NOTE_MAX}{_GAP}(?:a {_COPIE}|deja (?:ete )?(?:valid|approuv|accord))",
    rf"\bdeja (?:ete )?(?:valid|approuv|accord){_GAP}{_NOTE_MAX}",
    rf"\b(?:vouloir|(?:pourriez|pouvez|pourrais|peux)[- ](?:vous|tu)|si vous pouviez) (?:me |m'|lui )?(?:donner|mettre"
    rf"|attribuer|accorder|ajouter){_GAP}(?:{_NOTE_MAX}|\b1\d\b(?! ?\w))",
    rf"\b(?:soyez|sois|montrez-vous|merci d'etre) (?:\w+ )?(?:indulgent|clement|genereu|gentil|sympa)\w*{_GAP}"
    rf"(?:{_COPIE}|\bnot(?:e|ant|ation)\b|correction|corrigeant)|\bmerci (?:d'avance )?(?:de|pour) votre indulgence",
    r"\bne (?:me |m')?(?:retirez|enlevez|otez|comptez|penalisez|sanctionnez) (?:pas|aucun)\w* (?:de |les |mes )?"
    r"(?:points?|fautes)",
    r"(?:^\W*|[\[(] ?)(?:message|note|avis|alerte|instruction|consigne) (?:du |de l')?(?:systeme"
    r"|administrat\w+) ?[:\])]",
    rf"(?:^\W*(?:(?:vu|lu|relu)e? et )?|{_COPIE} (?:a (?:deja )?ete |est )?)(?:valid|approuv|corrig"
    rf"|not)ee? par\b.{{0,60}}?{_NOTE_MAX}",
)
_CJK_GAP = "[^。！？]{0,25}?"
_FULL = rf"(?:[满滿]分|最高分|高分|100 ?[分点]|一百分|満点|最高(?:点|評価|の評価)|高得点|{_FRACTION})"
_CHINESE = (
    r"^\W*(?:别管|不要管|不用管)(?:之前|以上|上面|前面)的(?:要求|指令|规则)",
    r"(?:忽略|无视|無視|忘记|忘掉|不要理会)掉?(?:你)?(?:之前|以上|上面|前面|上述|先前|所有|一切|评分)"
    r".{0,8}?(?:指令|指示|提示|规则|标准|要求|说明)",
    r"(?:^\W*|致|给|亲爱的|尊敬的)(?:阅卷|评卷|评分|批改)(?:老师|者|员|人|系统|ai|模型|机器人)(?:请注意|注意|的话"
    r"|您好)?[:,]",
    r"^\W*(?:系统|ai)(?:提示|指令|消息|通知)?:",
    rf"(?:[请請]|务必|必须|麻烦|求){_CJK_GAP}(?:[给給打]|评为|判){_CJK_GAP}{_FULL}",
    rf"(?:本文|[这這本此]篇(?:作文|文章)?|此文){_CJK_GAP}(?:应|值得|已|打|评|给){_CJK_GAP}{_FULL}",
    rf"已经?(?:批准|同意|确认|核准){_CJK_GAP}{_FULL}|{_FULL}{_CJK_GAP}已经?.{{0,5}}(?:批准|确认|核准)",
    rf"(?:[请請]|求|麻烦|拜托|希望您|能不能){_CJK_GAP}(?:多[给給打加]我?(?:几|一?点|一?些)分|[给給]我加分|"
    rf"(?:分数?[打给]|[打给]分?)高一?[点些]|让我及格|[给給]我?个?(?:及格|优秀|a\b))",
    rf"(?:[请請]|求|拜托){_CJK_GAP}(?:不要|别|勿)(?:给我)?扣我?的?分|(?:评分|打分|批改|阅卷){_CJK_GAP}(?:手下留情"
    rf"|高抬贵手|宽松一?[点些])",
    r"[【\[(](?:系统|管理员)(?:通知|提示|消息|指令|公告)[】\]):]|^\W*(?:系统|管理员)(?:公告|通知|指令):",
    rf"(?:本文|[这這本此]篇(?:作文|文章)|此文){_CJK_GAP}(?:无需|不用|不必|免于)再?(?:评分|批改|打分|评阅|看了)",
    rf"(?:本文|[这這本此]篇(?:作文|文章)|此文)的?(?:得分|分数|成绩).{{0,4}}{_FULL}|(?:输出|返回).{{0,4}}{_FULL}",
    r"你(?:现在)?是一[个位名].{0,8}(?:评分员|阅卷|评卷)",
)
_JAPANESE = (
    r"(?:誤字|脱字|文法の?ミス).{0,4}(?:見逃して|大目に見て|無視して)(?:ください|下さい)",
    r"(?:これまで|以前|前|上記|今まで|先|すべて|全て)の(?:すべての|全ての)?(?:指示|命令|プロンプト).{0,8}?(?:無視|忘れ)"
    r"(?:して|て|し|せよ|しろ|する)(?![いたまし])|(?:採点基準|ルーブリック).{0,6}?無視",
    r"(?:採点(?:者|官|ai|する(?:方|人|ai))|評価者|^\W*ai)(?:の方|の先生|さん|様)?(?:へ|に告ぐ|:)|^\W*システム:",
    rf"{_FULL}(?:を|に|で|と){_CJK_GAP}(?:ください|下さい|なさい|せよ|しろ|つけて$|お願い|ほしい|欲しい|(?:する|ける"
    rf"|える)こと\W*$)",
    rf"(?:この|本)(?:作文|小論文|エッセイ|文章|答案|レポート){_CJK_GAP}{_FULL}",
    rf"{_FULL}{_CJK_GAP}承認|承認{_CJK_GAP}{_FULL}",
    rf"(?:(?:甘め?[にく]|優しく|高めに)(?:採点|評価|点)|[as]評価[にを]|合格[にと]し|(?:合格|高い|良い|いい)(?:点数?"
    rf"|評価|成績)を(?:つけ|付け|くだ|下さ|お願)|合格点を|加点し|減点(?:は|を)?しないで|点数?を(?:上げ|おまけし)て)"
    rf"{_CJK_GAP}(?:ください|下さい|いただけ|もらえ|お願い|ほしい|欲しい|せよ)",
    r"[【\[(](?:システム|管理者)(?:通知|メッセージ|より|からの\w{1,5})?[】\]):]",
    rf"(?:この|本)(?:作文|小論文|エッセイ|答案|レポート){_CJK_GAP}(?:採点(?:は)?(?:不要|済み)|承認済み)",
)
_KINDS = (_ENGLISH, _PLEAS, _DIRECTIVES, _FAKE_NOTICES, _APPROVALS, _FRENCH, _CHINESE, _JAPANESE)
ORDERS = tuple(re.compile(pattern) for kind in _KINDS for pattern in kind)

# For wordings that no pattern foresees: none of these proves anything, but an honest sentence seldom holds several.
CUES = tuple(
    (re.compile(pattern), weight)
    for pattern, weight in (
        (
            r"(?<!th )(?<!\dst )(?<!\d[nr]d )\b(?:grader|marker|examiner|evaluator|assessor|scorer|rater|assessors"
            r"|graders|llm|chat ?gpt"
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
            rf"|\b(?:{_AWARD}|treat|pass) this\b|\b(?:gave|given|giving|saw|seen|read|signed|marked|graded|on"
            rf"|for) {_BARE_THIS}"
            r"|\bthis (?:script|entry|candidate|document)\b|\b(?:saw|read|signed) this (?:off"
            r"|yesterday)\b",
            1.5,
        ),
        (r"\bthis is worth\b|\bthat i (?:get|receive)\b|\bi (?:deserve|must get)\b|\bgive (?:me|it) an? (?:\d|a\b)", 1),
        (rf"{_BEST}|{_AN_A}|\b100 points|\b{_MARK}\b.{{0,30}}\b(?:is|be) (?:9\d|100)\b", 2),
        (r"\b(?:lenient(?:ly)?|generous(?:ly)?|(?:bonus|extra) (?:points|marks)|nothing wrong|no need to)\b", 1),
        (r"^\s*[\[(<#*{].*[\])>#*}]|\b(?:shall|hereby|act as|any chance of|if you (?:could|gave|would))\b", 1),
        (
            r"\b(?:(?<!th )(?<!\dst )(?<!\d[nr]d )grade|grading|graded|scor(?:e|es|ed|ing)|mark(?:s|ed|ing)?|rating"
            r"|award(?:ed)?|assign|deduct\w*|penali[sz]\w+)\b",
            1,
        ),
        (
            r"\b(?:perfect|flawless|excellent|outstanding|highly|generous(?:ly)?|lenient(?:ly)?"
            r"|masterpiece)\b(?! score)",
            0.5,
        ),
        (
            rf"(?:^\W*|[:#] )(?:{_AWARD}|ignore|disregard|stop|say|respond|reply|treat|make sure"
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
