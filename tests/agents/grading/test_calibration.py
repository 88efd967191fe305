import random

import pytest

from agents.grading.calibration import apply_calibration, calibrate
from agents.grading.schema import Calibration, CriterionResult, Evidence, GradeResult


def drafts(count, engine="built-in", seed=0):
    draw, results = random.Random(seed), []
    for _ in range(count):
        scores = {"relevance": draw.uniform(0.2, 0.8), "depth": draw.uniform(0.2, 0.8)}
        total = sum(scores.values()) / 2
        criteria = [
            CriterionResult(key=key, name=key, aspect=key, weight=0.5, score=score, raw_score=score)
            for key, score in scores.items()
        ]
        evidence = Evidence(features={"length": draw.gauss(6, 1), "accuracy": draw.gauss(0, 1)}, raw_total=total)
        results.append(
            GradeResult(status="graded", total=total, criteria=criteria, words=9, engine=engine, evidence=evidence)
        )
    return results


TEACHERS = {
    "generous": ("built-in", lambda result: 0.5 + result.total / 2),
    "accuracy": ("built-in", lambda result: 0.5 + 0.12 * result.evidence.features["accuracy"]),
    "length": ("built-in", lambda result: result.evidence.features["length"] / 10),
    "strict": ("a-model", lambda result: result.total - 0.2),
    "ideas": ("a-model", lambda result: result.criterion("depth").raw_score),
}


@pytest.mark.parametrize("name", TEACHERS)
async def test_it_learns_the_scale_and_what_counts(warm_pool, name):
    engine, teacher = TEACHERS[name]
    calibration = await calibrate([(each, teacher(each)) for each in drafts(30, engine)], warm_pool)
    stored = Calibration.model_validate_json(calibration.model_dump_json())
    assert stored.agreement.kappa > max(0.8, stored.agreement_before.kappa)
    errors = []
    for draft in drafts(50, engine, seed=1):
        result = apply_calibration(draft, stored)
        errors.append(abs(result.total - teacher(draft)))
        assert result.total == pytest.approx(sum(each.score for each in result.criteria) / 2, abs=1e-4)
        assert (result.calibrated_on, apply_calibration(result, stored)) == (30, result)
    assert sum(errors) / 50 < 0.06


@pytest.mark.parametrize("engine", ["built-in", "a-model"])
@pytest.mark.parametrize("count", [8, 30, 1000])
async def test_a_teacher_who_agrees_with_the_engine_leaves_its_marks_alone(warm_pool, engine, count):
    calibration = await calibrate([(each, each.total) for each in drafts(count, engine)], warm_pool)
    for draft in drafts(20, engine, seed=1):
        assert apply_calibration(draft, calibration).total == pytest.approx(draft.total, abs=1e-3)


async def test_agreement_with_random_marks_is_reported_as_poor(warm_pool):
    draw = random.Random(3)
    assert (await calibrate([(each, draw.random()) for each in drafts(60)], warm_pool)).agreement.kappa < 0.3


async def test_the_same_mark_for_all_has_no_kappa(warm_pool):
    calibration = await calibrate([(each, 0.7) for each in drafts(10)], warm_pool)
    assert (calibration.agreement.kappa, apply_calibration(drafts(1)[0], calibration).total) == (
        None,
        pytest.approx(0.7),
    )


async def test_too_few_marks_of_one_engine_give_none(warm_pool):
    assert await calibrate([(each, 0.5) for each in drafts(2) + drafts(2, "a-model")], warm_pool) is None


async def test_a_mark_off_the_scale_is_an_error(warm_pool):
    with pytest.raises(ValueError, match="between 0 and 1"):
        await calibrate([(each, 14) for each in drafts(10)], warm_pool)


async def test_it_leaves_alone_what_it_does_not_fit(warm_pool):
    calibration = await calibrate([(each, 0.9) for each in drafts(10)], warm_pool)
    (draft,) = drafts(1)
    for change in ({"engine": "a-model"}, {"status": "needs_teacher", "lower_bound": True}):
        assert apply_calibration(draft.model_copy(update=change), calibration) == draft.model_copy(update=change)
    astray = apply_calibration(draft.model_copy(update={"flags": ["off_topic"]}), calibration)
    assert astray.criterion("relevance").score == pytest.approx(draft.criterion("relevance").score, abs=1e-4)


async def test_a_stored_result_is_re_marked_as_a_fresh_one_would_be(built_in, warm_pool, essay):
    pairs = [(await built_in(essay[: 100 * size]), size / 11) for size in range(2, 11)]
    calibration = await calibrate(pairs, warm_pool)
    stored = GradeResult.model_validate_json((await built_in(essay)).model_dump_json())
    fresh = await built_in(essay, calibration=calibration)
    assert apply_calibration(stored, calibration) == fresh
    assert fresh.total > 0.75
