import pytest

from agents.verse.set_work import form_set_by

WORDINGS = {
    "haiku": [
        "Write a haiku about autumn",
        "Haiku: the first snow",
        "An autumn haiku",
        "Read Bashō's frog poem, then write your own haiku. Explain your choices in class.",
        "Write a haiku about how you feel today",
        "Écrivez un haïku sur l'hiver",
        "Un haïku d'automne",
        "秋の俳句を一句作りましょう",
        "夏休みの俳句",
        "俳句を詠もう",
    ],
    "tanka": ["家族をテーマに短歌を作ってください", "Describe your street in the form of a tanka"],
    "sonnet": [
        "Compose a Shakespearean sonnet on a journey",
        "Rédigez un sonnet en alexandrins, avec deux quatrains et deux tercets",
        "Write a 14-line sonnet",
    ],
    "limerick": ["Homework: a limerick", "WRITE A FUNNY LIMERICK"],
    "alexandrine": [
        "Écris un poème en alexandrins",
        "Écrire huit alexandrins sur la mer",
        "Écris un quatrain en alexandrins",
    ],
    "quatrain": ["Write a rhyming quatrain about your pet"],
    "qijue": ["以“思乡”为题写一首七言绝句", "七绝一首：春", "仿照《江雪》，创作一首关于冬天的七绝"],
    "wulu": ["请用五言律诗写你的家乡"],
    None: [
        "Should schools have uniforms?",
        "Write an essay about a sonnet",
        "Write a paragraph on haiku",
        "Write about the haiku that we read",
        "Analyse Shakespeare's Sonnet 18",
        "Sonnet 18",
        "Shakespeare's sonnets",
        "Discuss love in sonnets",
        "How is time shown in Sonnet 73?",
        "What is a haiku?",
        "The history of the limerick",
        "Write a story set in Limerick",
        "Write a haiku or a tanka",
        "Write a poem in free verse",
        "Write a poem",
        "Rédigez un commentaire du sonnet de Ronsard",
        "Un sonnet de Ronsard",
        "Le sonnet au XVIe siècle",
        "赏析杜甫的七律《登高》",
        "写一篇关于绝句的作文",
        "背诵五言绝句",
        "芭蕉の俳句について感想文を書きなさい",
        "俳句を読んで鑑賞文を書こう",
        "和歌山の魅力",
        "",
    ],
}


@pytest.mark.parametrize("form", WORDINGS)
def test_only_an_order_to_write_in_one_form_sets_it(form):
    assert [wording for wording in WORDINGS[form] if form_set_by(wording) != form] == []
