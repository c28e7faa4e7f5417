"""A LiteRT model on one thread."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from ai_edge_litert.interpreter import Interpreter
from numpy.typing import NDArray

from jutsud.errors import JutsudError
from jutsud.vision.observation import Floats


@contextmanager
def _no_banner() -> Iterator[None]:
    """LiteRT announces its delegate on the process's stderr, and has no switch for that."""
    with Path(os.devnull).open("wb") as null:
        stderr = os.dup(2)
        os.dup2(null.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(stderr, 2)
            os.close(stderr)


class Network:
    """Takes one example, without the batch axis, and gives its outputs in the order of export."""

    def __init__(self, path: Path, shape: tuple[int, ...] | None = None) -> None:
        """`shape` is that of the input it must have been made for."""
        try:
            # By content: LiteRT cannot open every path that Python can.
            self.content = path.read_bytes()
            with _no_banner():
                self._interpreter = Interpreter(model_content=self.content, num_threads=1)
                self._interpreter.allocate_tensors()
        except (OSError, ValueError, RuntimeError) as error:
            cause = error.strerror if isinstance(error, OSError) else "it is not a LiteRT model"
            raise JutsudError(
                f"Cannot load the model {path}: {cause}. "
                "Check the table's `models` setting, or install jutsud again."
            ) from error
        (entry,) = self._interpreter.get_input_details()[:1]
        self._input = entry["index"]
        self.shape = tuple(int(side) for side in entry["shape"][1:])
        if shape and shape != self.shape:
            raise JutsudError(f"The model {path} was made for other inputs. Train it again.")
        outputs = sorted(self._interpreter.get_output_details(), key=lambda out: out["name"])
        self._outputs = [out["index"] for out in outputs]

    def __call__(self, example: NDArray[Any]) -> list[Floats]:
        if example.shape != self.shape:
            self._interpreter.resize_tensor_input(self._input, (1, *example.shape))
            self._interpreter.allocate_tensors()
            self.shape = example.shape
        self._interpreter.set_tensor(self._input, example.astype(np.float32, copy=False)[None])
        self._interpreter.invoke()
        return [self._interpreter.get_tensor(index)[0] for index in self._outputs]
