"""The words that requests are made of, in the four languages. Patterns expect `tidy` text."""

import re
import unicodedata

from agents.language import Language
from agents.verse.schema import Length


def tidy(text: str) -> str:
    """One spelling for each sign, and single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").replace("、", ",").split())


def pattern(*options: str) -> re.Pattern[str]:
    return re.compile("|".join(options), re.IGNORECASE)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _language(english: str, french: str, chinese: str, japanese: str) -> re.Pattern[str]:
    return pattern(
        rf"\b(?:in|into|en|to) (?:{english}|{french})\b",
        rf"\b(?:{english}|{french})(?= (?:poem|poetry|verse|version|haiku|tanka|sonnet|free"
        r"|please|pls|now|instead|stp|svp)|[.!? ]*$)",
        rf"(?:{chinese}|{japanese})(?:版|的|で|の|に)?",
    )


LANGUAGE_NAMES: dict[Language, re.Pattern[str]] = {
    "en": _language("english", "anglais", "英[文语語]", "英(?=訳)"),
    "fr": _language("french", "fran[cç]ais", "法[文语語]", "フランス語|仏語"),
    "zh": _language("chinese|mandarin", "chinois", "中文|汉语|漢語", "中国語"),
    "ja": _language("japanese", "japonais", "日[文语語]", "日本語"),
}
LENGTHS: dict[Length, re.Pattern[str]] = {
    "shorter": pattern(
        r"\b(?:too long|trop long(?:ue)?|moins long(?:ue)?|short(?:er|en)?|brief(?:er)?|courte?|raccourci\w*)\b",
        "太[长長]|[简簡缩縮]短|短(?:一?[点點些]|的|く|い|め)|更短|短(?=[诗詩])|長すぎ",
    ),
    "longer": pattern(
        r"\b(?:too short|trop courte?|longer|lengthen|(?:r?allonge)\w*|long(?:ue)?(?= po[eè]|$|[.!?,]))\b",
        "太短|[长長](?:一?[点點些]|的|く|い|め)|[更加][长長]|[长長](?=[诗詩])|短すぎ",
    ),
}
LATER = pattern(
    r"\b(?:tomorrow|later|(?:this|next) week(?:end)?|forecast|will|going to|demain|ce week-end|fera|va-t-il)\b",
    "明[天日]|[后後]天|周末|週末|下周|来週|あした|[预預予][报報]|[会會](?=[不下])",
)
WEATHER_TALK = pattern(
    LATER.pattern,
    r"\b(?:how'?s|tell|check|know|be|outside|temperature|(?:rain|snow)(?:ing|y)?|sunny|cold|hot|warm|windy|foggy|cloudy"
    r"|umbrella|moment|température|dehors|pleut(?:-il)?|neige(?:-t-il)?|pleuvoir|beau|froid|chaud|combien|t-il)\b",
    "咋样|好不好|好(?=[吗嗎])|情况|什[么麼]|是?(?:多少|[几幾])度?|[气氣気][温溫]|冷不冷|[热熱]不[热熱]"
    "|不[会會]|有[没沒]有|下[雨雪]|[冷热熱](?=[吗嗎])"
    "|外面|[请請][问問]|告诉我|查一?下|教えて|どんな|どう|何度|でしょう|[雨雪][はが]?降.*|寒い|暑い"
    "|(?:です)?か(?=[?。 ]*$)",
)
RHYMED = pattern(r"\b(?:rhym(?:ing|ed)|that rhymes|(?<=it )rhyme|with rhymes?)\b")
AGAIN = pattern(
    r"\b(?:another|again|one more|a different one|redo|rewrite|encore|une? autre|recommence[zr]?|refais|réécris)\b",
    "再[来來写寫作]|[换換]一[首个個]?|重[写寫新]|もう(?:一|ひと|いち)[つ句首度回編]?|別の|[書作][きり]直",
)

ADDS = pattern(
    r"\b(?:add|also|include|mention|too|as well|ajoute[zr]?|aussi)\b|^(?:and|et) ",
    "加[上入个点一]|再加|也|加え|足し|入れ|も入",
)
NAMES_A_SUBJECT = pattern(r"\b(?:about|sur|à propos)\b", "[关關][于於]|主[题題]|について|テーマ")
# Who or where the asker is, which is no theme: "I'm a teacher in Lyon".
OF_THE_ASKER = pattern(
    r"(?:(?<=\bi'm)|(?<=\bi am)|(?<=\bwe're)) (?:an? teacher|(?:at )?home|at school|studying|on holiday)\b",
    r"\bas an? teacher\b|\bfor (?:school|homework)\b|\bpour l'école\b",
    r"(?<=\bsuis) (?:prof\w*|enseignante?|à la maison|à l'école|chez moi|en vacances)\b",
    "(?<=我)是一?[名位个]?老[师師]|(?<=在)(?:家里?|[学學]校)(?=[,。 写寫])",
)
TRANSLATE = pattern(
    r"\b(?:translat(?:e|ion)|tradui(?:s|re|sez)|traduction)\b", "翻[译譯成]成?|[译譯]成|翻訳|訳して?|(?<=[英和仏])訳"
)
# What is said around a theme, and asks for nothing further: "missing my mum", 以思乡为主题.
AROUND_THEMES = pattern(
    r"\b(?:add|include|mention|theme[sd]?|topic|subject|miss(?:ing)?|dear|best|old|new(?= ;)|his|her|their|well|being"
    r"|feeling|(?:i )?love(?= my| ;)|ajoute[zr]?|parle[zr]?|aussi|thème|sujet|chère?|notre|nos|son|sa|ses|me manque)\b",
    "[想思怀懷]念|感[谢謝恩]|[献獻送写寫][给給]|祝福?|[为為]?主[题題]|[题題]材|再?加[上入个点]?|我?家(?=的)"
    "|(?<=; )[和与與跟及]|[和与與](?= ;)"
    "|への|のこと|[をも]?(?:入れ|加え|足し)て|うちの|感謝|想[うい]|思[うい]",
)

LATIN_FILLER = _words(
    """a an the me us my our your i i'm im i'd am are is it it's its we we're you can could would will like want need
    please pls write compose make give create do have get some one this that these and or but so then now next just
    also too very bit little much instead rather than not no yes ok okay what what's how about for in at on of from
    near to into with as using based inspired by set live living here there today today's tonight current currently
    local right weather poem poems poetry verse version form style city town change turn try same translate let's
    hi hello hey thanks thank actually meant mean more that's thats thing possibly kindly maybe may gimme plz
    perhaps whats id
    un une le la les des du de d l au aux à en dans sur pour avec et ou mais je j j'ai suis habite vis nous sommes
    est c ce cet cette ça ca qu il fait tu vous te moi mon ma mes peux pouvez pourrais pourriez veux voudrais aimerais
    écris ecris écrivez ecrivez écrire ecrire m rédige rédigez composez composer fais faites faire donne donnez crée
    s plaît plait stp svp poème poeme poèmes poésie vers météo meteo temps jour aujourd hui ici maintenant plutôt peu
    plus pas non oui même chose près ville propos traduis transforme mets bonjour salut merci petit
    bien est-ce que quel quelle fait-il faut sil"""
)
INSIDE_NAMES = _words("de del da do di du des d l la le les sur en upon on of am aux")
STARTS_OF_NAMES = _words("le la les l des the little can")
ENDS_OF_NAMES = _words("city town")
QUARTERS = _words("new east west north south port")
LOCATIVES = _words("in at near from à")
PREPOSITIONS = LOCATIVES | _words("about for of on sur pour de d du au aux en dans")

UNSPACED_FILLER = pattern(
    "[请請]你?|麻烦你?|[给給帮幫为為替]我们?|我[们們]?|你好?|您好?|[谢謝]{2}|可以|能不能|能否|想要?"
    "|[现現]在|目前|今天|今日|今晚|"
    "一[首个個篇下点點些]|[这這那][首个個]|[关關][于於]|有[关關]|描[写寫]|根据|[创創]作|[写寫][首个個]?"
    "|[诗詩]歌?|天[气氣気]|[当當]地|"
    "[改换換变變][成为為]|[来來赋賦][首个個]|[赋賦](?=[诗詩])|"
    "地[点點]|怎[么麼][样樣]|如何|翻[译譯]成?|[这這][里裡儿]|[为為]题|的|[吧吗嗎呢呀啊了]|住在|在住|在|"
    "(?<![一-鿿])[用作做来來要再更那把就以能人首换換](?![一-鿿])|(?<![一-鿿])[把那以](?=[一-鿿]{2})|"
    "[作做来來用](?=一| |$)|"
    "について|を?お?願い(?:します)?|おねがい(?:します)?|[をで]?(?:作っ|つくっ|書い|かい|詠ん|よん|作成し"
    "|変え|にし)[てで]|"
    "ください|下さい|(?:くれ|もらえ|いただけ)(?:ますか?|ませんか?|る|ない)?|[ほ欲]しい(?:です)?|なう|"
    "(?:に?住んで(?:い?ます|いる|る)|に(?:います|いる))(?:ので|よ|(?:んだ|んです)?(?:けど|が))?|"
    "です|テーマに?|ポエム|私|僕|わたし|今度|次|じゃあ|では|もっと|もう少し|一[句つ編]|ここ|して|今(?= |の|は|,|$)|"
    "(?<=我[现現]在)人|(?<=我)人(?=在)|(?<![ぁ-ん])[のをでにはもとへ](?![ぁ-ん])|[のをでにはも](?=[^ぁ-ん]|$)"
)

SUBJECTS = _words(
    """spring summer autumn fall winter rain snow sun sunshine wind fog clouds sky sea night morning evening love hope
    friendship nature school home class bed christmas easter halloween year life peace time happy sad funny mum mom dad
    printemps été automne hiver pluie neige soleil vent mer nuit matin soir amour amitié école classe maison noël vie
    春 夏 秋 冬 春天 夏天 秋天 冬天 下雨 下雪 月亮 爱情 友情 学校 教室 家里 上课 新年 春节 中秋 妈妈 老师 风景 自然 朋友
    季節 紅葉 正月 友達 クリスマス"""
)
"""Subjects that are never taken for a place, although the geocoder knows a Spring and a Hope."""

ALSO_WORDS = _words("nice reading bath mobile split orange tours angers sale deal march paradise liberty")
"""Towns that are only recognised with their capital letter, or on their own."""

ALSO_CODES = _words("act al co ma mo oh pa sa vic")
"""Abbreviations of regions that are words or names too, besides those among the filler."""
