"""Pages share their phrases with chat, apart from those that would send a reader to a command."""

from bot.locales import CATALOGUE, Words

ON_A_PAGE = "web.on_a_page."


class PageWords(Words):
    """The phrase `web.on_a_page.KEY`, where there is one, takes the place of `KEY`."""

    def __call__(self, key: str, /, **values: object) -> str:
        reworded = ON_A_PAGE + key
        return super().__call__(reworded if reworded in CATALOGUE.phrases["en"] else key, **values)
