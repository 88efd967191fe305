import io

import pytest

from bot.media.scans import scan_request
from bot.media.unreadable import Unreadable
from tests.fakes.photos import photograph, typed_page

PAGE = typed_page("", size=(120, 160))


async def test_photos_and_scanned_documents_become_pages_in_order(make_context):
    photo, scan = photograph(PAGE), io.BytesIO()
    PAGE.save(scan, "PDF", save_all=True, append_images=[PAGE])
    request = await scan_request(make_context().tools.pool, [("a.jpg", photo), ("b.pdf", scan.getvalue())])
    assert [page.media_type for page in request.pages] == ["image/jpeg"] * 3
    assert request.pages[0].data == photo


async def test_too_many_pages_are_refused_whole(make_context):
    with pytest.raises(Unreadable) as refusal:
        await scan_request(make_context().tools.pool, [("a.jpg", photograph(PAGE))] * 21)
    assert refusal.value.cause == "too_many_pages"
