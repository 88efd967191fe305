"""Marking essays: a model or the built-in scorer proposes, and code checks.

Every door marks in the same two steps:

1. `graph.GRADE` is the job from a `schema.GradeRequest` to a `schema.GradeResult`, which keeps all the evidence.
2. `drafts.draft_class` turns the stored results of a class, with what its teacher said, into each essay's draft.

Around them:

- `calibration.calibrate` learns from pairs of a draft and the teacher's mark, and `drafts.spanning` picks the essays.
- `letter.feedback_text` is the feedback as a pupil is sent it.
- `redrafts` compares two drafts of one essay, and finds the slips that keep coming back.
- `transcription.TRANSCRIBE` is the job from photos to text.
- `welfare.suggests_danger` tells whether a text suggests that its writer is in danger.
"""
