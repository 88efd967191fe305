"""Marking essays: a model or the built-in scorer proposes, and code checks.

Entry points:

- `graph.GRADE`: the job from a `schema.GradeRequest` to a `schema.GradeResult`.
- `transcription.TRANSCRIBE`: the job from `TranscriptionRequest(pages=[Page(media_type, data)])` to
  `Transcription(text, failure)`, where `failure` is None when there is a text.
- `await calibration.calibrate(pairs, pool)`: a `Calibration` from pairs of a result and the teacher's mark (0 to 1),
  or None with fewer than `calibration.FEWEST_MARKS` usable pairs. Results may be stored ones, calibrated or not.
- `calibration.apply_calibration(result, calibration)`: the result re-marked without grading again. It is cheap.
- `welfare.suggests_danger(text)`: whether a text suggests that its writer is in danger.
"""
