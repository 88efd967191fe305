import re

import pytest

from tests.reference_pages import DOCS, PAGES, current

README = DOCS.parent / "README.md"


@pytest.mark.parametrize("name", PAGES)
def test_pages_that_come_from_the_code_are_up_to_date(name):
    assert (DOCS / name).read_text(encoding="utf-8") == current(name), "run `make docs`"


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    for page in [README, *DOCS.glob("*.md")]:
        for target, anchor in re.findall(
            r"\]\((?!https?:)([\w./-]+)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")
        ):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
            if anchor:
                headings = re.findall(r"(?m)^#+ (.+)", (page.parent / target).read_text(encoding="utf-8"))
                assert anchor in {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}
    listed = set(re.findall(r"docs/([\w-]+\.md)", README.read_text(encoding="utf-8")))
    assert listed == {page.name for page in DOCS.glob("*.md")}
