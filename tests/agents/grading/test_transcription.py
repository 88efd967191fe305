import base64

import pytest

from agents.grading.transcription import Page, TranscriptionRequest, transcribe
from tests.fakes.model import failure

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


async def test_a_model_that_cannot_see_is_not_asked(make_context, model):
    assert ((await transcribe(REQUEST, make_context(model))).failure, model.requests) == ("no_model", [])
