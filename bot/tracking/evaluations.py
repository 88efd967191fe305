"""The figures of `homeroom evaluate` as a run, so that models and prompts can be compared side by side."""

import hashlib
import re
from collections.abc import Sequence
from contextlib import aclosing

from agents.grading.evaluation import Evaluation, MarkedEssay
from bot.config import Settings
from bot.tracking.servers import TrackingServer
from bot.tracking.settings import MlflowSettings


async def prepare(settings: MlflowSettings) -> str:
    """Refuses before any work is done, and any tokens are spent. Returns the experiment's id."""
    async with aclosing(TrackingServer(settings)) as server:
        return await server.experiment_id()


async def log_evaluation(
    settings: Settings, evaluation: Evaluation, essays: Sequence[MarkedEssay], file: str, started_at: float
) -> str:
    """Returns the run's page."""
    digest = hashlib.sha256(repr([essay.model_dump() for essay in essays]).encode()).hexdigest()[:12]
    parameters = {
        "engine": evaluation.engine,
        "prompt_version": evaluation.prompt_version,
        "early_exit": str(settings.grading.early_exit).lower(),
        "file": file,
        "essays_digest": digest,
    }
    name = f"{evaluation.engine} {evaluation.prompt_version}".strip()
    async with aclosing(TrackingServer(settings.mlflow)) as server:
        return await server.log_run(name, started_at, parameters, metrics(evaluation))


def metrics(evaluation: Evaluation) -> dict[str, float]:
    found: dict[str, float | None] = evaluation.model_dump(include={"essays", "without_total", "stand_ins", "flagged"})
    for figures in evaluation.figures:
        # A trait is named by a column of the teacher's file, and MLflow allows few signs in a name.
        trait = re.sub(r"\W+", "_", figures.trait)[:200]
        while f"{trait}.kappa" in found:
            trait += "_"
        low, high = figures.interval or (None, None)
        kappas = {"": figures.kappa, "_low": low, "_high": high, "_adapted": figures.adapted}
        kappas["_word_count"] = figures.word_count
        found |= {f"{trait}.kappa{suffix}": kappa for suffix, kappa in kappas.items()}
    return {name: value for name, value in found.items() if value is not None}
