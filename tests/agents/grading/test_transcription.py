import base64

import pytest

from agents.grading import ocr
from agents.grading.transcription import TYPED_TEXT, Page, TranscriptionRequest, transcribe
from tests.fakes.model import failure
from tests.fakes.photos import ENGLISH, photograph, typed_page

REQUEST = TranscriptionRequest(pages=[Page(media_type="image/jpeg", data=b"\xff\xd8" + bytes([n])) for n in (1, 2, 3)])


def page_number(asked):
    return base64.b64decode(asked.body["messages"][-1]["content"][1]["image_url"]["url"].partition(",")[2])[-1]


@pytest.fixture
def seeing(make_context, model):
    return make_context(model, roles={"vision": {"name": "eyes"}})


async def test_three_photos_become_one_text_in_order(seeing, model):
    model.respond = lambda asked: {"text": f"page {page_number(asked)}", "starts_paragraph": page_number(asked) != 2}
    result = await transcribe(TranscriptionRequest.model_validate_json(REQUEST.model_dump_json()), seeing)
    assert (result.text, result.failure, result.engine) == ("page 1 page 2\n\npage 3", None, "eyes")


@pytest.mark.parametrize(("answer", "cause"), [({"legible": False, "text": ""}, "illegible"), (failure(500), "down")])
async def test_one_bad_page_leaves_no_text(seeing, model, answer, cause):
    model.respond = lambda asked: answer if page_number(asked) == 2 else {"text": "words"}
    result = await transcribe(REQUEST, seeing)
    assert (result.text, result.failure, result.failed_page) == ("", cause, 2)


async def test_a_model_that_cannot_see_is_not_asked(make_context, model, monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    assert ((await transcribe(REQUEST, make_context(model))).failure, model.requests) == ("no_model", [])


async def test_a_page_that_is_text_already_is_not_sent_to_the_model(seeing, model):
    model.respond = lambda asked: {"text": "Scanned."}
    pages = [Page(media_type=TYPED_TEXT, data="Tapé.".encode()), REQUEST.pages[0]]
    result = await transcribe(TranscriptionRequest(pages=pages), seeing)
    assert (result.text, len(model.requests)) == ("Tapé.\n\nScanned.", 1)


needs_ocr = pytest.mark.skipif(not ocr.is_installed(), reason="the ocr extra is not installed")


@needs_ocr
async def test_with_no_model_a_tilted_photo_is_read_with_its_misspellings(make_context):
    text = "\n".join(ENGLISH.split("\n")[::2])
    photo = photograph(typed_page(text, size=(900, 740), letters=22), tilt=3, shadow=0.4)
    pages = [Page(media_type=TYPED_TEXT, data=b"Typed first."), Page(media_type="image/jpeg", data=photo)]
    result = await transcribe(TranscriptionRequest(pages=pages), make_context())
    assert (result.text, result.engine) == ("Typed first.\n\n" + text.replace("\n", "\n\n"), "ocr")


@needs_ocr
async def test_a_page_that_ocr_cannot_read_leaves_no_text(make_context):
    pages = [Page(media_type=TYPED_TEXT, data=ENGLISH.encode()), REQUEST.pages[0]]
    result = await transcribe(TranscriptionRequest(pages=pages), make_context())
    assert (result.text, result.failure, result.failed_page) == ("", "illegible", 2)
