"""Vision as this user has calibrated and taught it."""

from pathlib import Path

from jutsud import paths
from jutsud.learn import store
from jutsud.vision.pipeline import Vision


def load_vision(models: Path = paths.MODELS) -> Vision:
    vision = Vision(models)
    if store.kept_signs():
        from jutsud.learn.cache import current_adapter

        vision.adapter = current_adapter(vision, models)
    return vision
