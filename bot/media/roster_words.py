"""What the cells of a class list look like: headings, names, titles and totals, in four languages."""

import re
import unicodedata
from typing import Literal

from bot.media.tables import label

Heading = Literal["whole", "given", "family", "either", "number", "email", "role", "other"]

EMAIL = re.compile(r"[^\s@<>(),;:]{1,64}@[^\s@<>(),;]+\.[^\s@<>(),;]+")
HAN_OR_KANA = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
LIST_MARK = re.compile(r"^\s*(?:\(?\d{1,3}[.)、）．]?\s+|\(?\d{1,3}[.)、）．番号]\s*|[-•*・–□☐]\s*)")

_SOMEONE_ELSES = re.compile(
    r"\b(?:parents?|guardians?|mother|father|carer|contact|tutor|teacher|professeur|enseignant|tuteur|responsable|pere"
    r"|mere|school|etablissement|user ?name|utilisateur|middle|nick ?name|course|group|class|classe|phonetic)\b"
    r"|家长|监护|父|母|班主任|教师|老师|保護者|担任|学校|用户|ユーザ|ふりがな|フリガナ|よみ|読み|かな|カナ|セイ|メイ|拼音|ローマ字"
)
# These say whose name it is, or which version of it, and leave the kind of column as it is.
_QUALIFIERS = re.compile(
    r"\b(?:of|the|de|et|and|legal|official|preferred|chosen|usage|usuel|display|sortable|english|chinese"
    r"|what|is|your|enter|quel|est|ton|votre)\b|漢字|中文"
)
_PUPIL = re.compile(
    r"\b(?:stu|students?|pupils?|learners?|child|candidates?|eleves?|etudiants?|apprenants?|participants?)\b"
    r"|学生|學生|学员|考生|生徒|児童"
)
_GIVEN = r"first|(?:first|given|fore|christian)names?|prenoms?"
_FAMILY = r"last|(?:last|family|sur)names?|noms?famille|姓氏?|苗字|氏"
_ANY_NAME = r"names?|noms?|名字|名前"
_HEADINGS: dict[Heading, str] = {
    "given": rf"{_GIVEN}|名",
    "family": _FAMILY,
    "whole": rf"fullnames?|nomcomplet|identite|姓名|氏名|お名前|(?:{_GIVEN})(?:{_FAMILY}|{_ANY_NAME})"
    rf"|(?:{_FAMILY}|{_ANY_NAME})(?:{_GIVEN})|namesurname|(?:{_ANY_NAME}|姓名|氏名)(?:lastfirst|firstlast|names?)",
    "either": _ANY_NAME,
    "number": r"id(?:number|no|ナンバー?|番号)?|(?:admission|adm?|roll|registration|national)(?:number|no|id)|upn|ine"
    r"|identifiant(?:national)?|numero(?:identification|national)"
    r"|matricule|学号|學號|学籍番号|学籍号|sis(?:user)?id",
    "email": r"(?:adresse|电子)?(?:e?mail|courriel|mel|邮箱|邮件|e?メール)(?:address|地址|アドレス)?",
    "role": r"roles?|角色|ロール",
    "other": r"no?|n°|number|numero|sex|sexe|gender|dob|dateofbirth|datebirth|age|form|reg|year|grade|section|house|set"
    r"|notes?|marks?|town|city|ville|序号|编号|座号|性别|班级|年级|备注|(?:出席)?番号|性別|学年|組|備考|生年月日",
}
_TITLE = re.compile(
    r"\b(?:class|classe|year \d+|grade \d+|form \d+\w?|set \d+|period|group|groupe|list|liste|register|roster|term"
    r"|school|college|lycee|academy|seconde|terminale|premiere|teacher|professeur|mrs?|ms|miss|mme|room|pupils|students"
    r"|eleves|boys|girls|filles|garcons|printed|edite|imprime|generated|exported|updated|page \d+)\b"
    r"|^\d{1,2}(?:[a-z]{1,2}|eme)\b|^\d{1,2} (?:[a-z]|eme) ?\w?$|名单|名册|名單|名簿|一覧|年级|\d ?[年班組组]"
    r"|班$|[小第].?.?[组組]|老师|先生$|担任|班主任"
    r"|^[男女][生子]$|制表|打印"
)
_SUMMARY = re.compile(
    r"(?:(?:grand |sub ?)?total|totaux|effectif|count|(?:class )?average|mean|median|moy(?:enne)?|nombre|number of)\b"
    r"|(?:date|due date|points(?: possible)?|max(?:imum)?|min(?:imum)?|out of|bareme|coefficient|manual posting|muted"
    r"|student test|test student|signature|notes?)$|\d+ (?:eleves|pupils|students)"
    r"|合计|合計|总计|共计?\s?\d|計|平均|总人数|人数|备注|備考|满分|最[高低]|.{2}率$|\d+ ?[名人]$|.* previewuser$"
    r"|以上$|[男女][生子]? ?\d+ ?[名人]"
)
_SUBJECT = re.compile(
    r"\b(?:english|french|maths?|mathematics|history|science|literature|francais|anglais)\b|语文|国語"
)
_STAFF = re.compile(r"teacher|instructor|enseignant|professeur|manager|observer|\bta\b|教师|教師")
_HAS_LEFT = re.compile(
    r"(?:withdrawn|leaver|left school|off roll|transferred(?: out)?|dropped|inactive|radiee?|sortie?|demissionnaire)"
    r"(?: .*)?|已?(?:转[学出走]|[休退]学)|転[出校学](?:済み?)?"
)
_PARTICLES = ("binti", "bint", "della", "delle", "degli", "vander")
_LONGEST_NAME_WORDS = 7


def heading_of(cell: str) -> Heading | None:
    """`Student First Name`, `Prénom(s)` and `氏　名` are known by their words, whatever stands around them."""
    plain = label(re.sub(r"(?i)['’]s\b|\b[ld]['’]|\(s\)|\[.*\]|(?<=nom) 1$", " ", cell[:100]))
    if not plain:
        return "other" if cell == "#" else None
    if _SOMEONE_ELSES.search(plain):
        return "other"
    if (part := re.search(r"\w ?[(（](.{1,20})[)）]$", cell)) and heading_of(part[1]) in ("given", "family"):
        return heading_of(part[1])
    about_pupil = bool(_PUPIL.search(plain))
    bare = _QUALIFIERS.sub("", _PUPIL.sub("", plain)).replace(" ", "")
    if about_pupil and (not bare or bare == "名"):
        return "whole"
    if about_pupil and bare in ("number", "no", "numero", "n", "番号"):
        return "number"
    return next((heading for heading, words in _HEADINGS.items() if re.fullmatch(words, bare)), None)


def looks_like_name(text: str) -> bool:
    plain = unicodedata.normalize("NFKC", text)
    if len(plain) < 2 and not HAN_OR_KANA.match(plain):
        return False
    has_only_letters = re.fullmatch(r"[^\W\d_](?:[^\W\d_]|[\s,.'’·・()\-\u0300-\u036f])*", plain)
    return bool(has_only_letters) and len(plain.split()) <= _LONGEST_NAME_WORDS and not is_title(plain)


def reads_like_a_phrase(text: str) -> bool:
    """`Red table` has a word in lower case that is no particle of a name. In Chinese, a phrase is too long."""
    words = text.split()
    if HAN_OR_KANA.match(text):
        return any(len(re.findall("[\u3040-\u309f\u3400-\u9fff]", word)) > 6 for word in re.split("[ ·・]", text))
    return not text.islower() and any(
        word.isalpha() and word.islower() and len(word) > 3 and word not in _PARTICLES for word in words
    )


def is_reading(text: str) -> bool:
    return bool(re.fullmatch("[\u3040-\u30ff\uff66-\uff9f ]+", text))


def is_title(text: str) -> bool:
    """Says whether a line is about the class, such as `Class 9B`, `Teacher: Ms Lee` or `初二（3）班`."""
    return bool(_TITLE.search(label(text))) or bool(re.match(r"[\w '’]{1,30}[:：](?!//)", text))


def names_a_part_of_the_class(text: str) -> bool:
    return bool(
        re.fullmatch(r"(?:groupe?|table|team) \w|boys|girls|garcons|filles|[男女][生子]?|第?.[组組班]", label(text))
    )


def is_summary(text: str) -> bool:
    """Says whether a row is one that gradebooks add, such as `Points Possible`, `Total` or Canvas's test student."""
    return bool(_SUMMARY.match(label(text)))


def names_a_subject(text: str) -> bool:
    return bool(_SUBJECT.search(label(text)))


def says_pupil_has_left(cell: str) -> bool:
    return bool(_HAS_LEFT.fullmatch(label(cell[:60])))


def is_staff(role: str) -> bool:
    return bool(_STAFF.search(label(role)))


def looks_garbled(name: str) -> bool:
    """Says whether a name has the marks of the wrong encoding, as `LÈa` and `OíBrien` do."""
    return bool(
        re.search(r"[A-Za-z][À-ÖØ-ÞŽŠŸ](?:[a-z]|(?<=[a-z].))|[A-Za-z][¡-¬®-¶¸-¿ƒˆ˜†‡‰‹›„‚ÔÎ¸][a-z]|\b[ODN]í[A-Z]", name)
    )
