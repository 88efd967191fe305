"""The marking desk: one piece at a time, or a worksheet one question at a time."""

from bot.web.marking import decisions, files, piece, questions
from bot.web.visit import Route

ROUTES = [
    Route("GET", "/marking/{assignment}", piece.open_queue),
    Route("GET", "/marking/work/{submission}", piece.show),
    Route("GET", "/marking/work/{submission}/beside/{other}", piece.show_beside),
    Route("GET", "/marking/work/{submission}/files/{file}", files.download),
    Route("GET", "/marking/work/{submission}/files/{file}/pages/{page}", files.pdf_page),
    Route("POST", "/marking/work/{submission}/save", decisions.save),
    Route("POST", "/marking/work/{submission}/discard", decisions.discard),
    Route("POST", "/marking/work/{submission}/propose", decisions.propose),
    Route("POST", "/marking/work/{submission}/approve", decisions.approve),
    Route("POST", "/marking/work/{submission}/undo", decisions.undo),
    Route("POST", "/marking/work/{submission}/keep", decisions.keep_version),
    Route("POST", "/marking/bank/{comment}/remove", decisions.forget_comment),
    Route("POST", "/marking/{assignment}/approve-unflagged", decisions.approve_unflagged),
    Route("GET", "/marking/{assignment}/questions/{question}", questions.show),
    Route("POST", "/marking/{assignment}/questions/{question}", questions.score),
]
