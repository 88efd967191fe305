import pytest

from agents.verse.explain import explain_poem


@pytest.mark.parametrize(
    ("form", "language", "lines", "sounds"),
    [
        ("wujue", "zh", ["白日依山尽", "黄河入海流", "欲穷千里目", "更上一层楼"], "huáng hé rù hǎi liú"),
        ("wujue", "zh", ["疏雨穿深巷", "街衢宛转长", "欲将今日景", "寄与两三行"], "jiē qú wǎn zhuǎn cháng"),
        ("haiku", "ja", ["古池や", "蛙飛び込む", "水の音"], "とびこむ"),
        ("free", "en", ["still", "the rain is tapping again"], "the○ rain● is○ tapping●○ again○●"),
        ("free", "fr", ["ici", "la pluie sur les toits"], "la(1) pluie(1)"),
    ],
)
def test_each_line_is_given_its_sounds(form, language, lines, sounds):
    assert sounds in explain_poem(form, lines, language).sounds[1]


def test_a_rhyme_is_read_as_it_rhymes():
    explanation = explain_poem("wujue", ["疏雨穿深巷", "街衢宛转长", "欲将今日景", "寄与两三行"], "zh")
    assert (explanation.rhymes, explanation.sounds[3].split()[-1]) == ([["长", "行"]], "háng")
