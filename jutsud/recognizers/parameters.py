"""The decoder's fitted parameters: a set for the LSTM, and one for the fallback."""

import json
from functools import cache
from pathlib import Path

from jutsud import paths
from jutsud.sequence.model import CostModel

FILE = "decoder.json"


@cache
def load_model(recognizer: str, folder: Path = paths.MODELS) -> CostModel:
    stored = json.loads((folder / FILE).read_bytes())
    return CostModel(
        **stored["lstm" if recognizer == "lstm" else "mlp"], per_hour=stored["per_hour"]
    )
