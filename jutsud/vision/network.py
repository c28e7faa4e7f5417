"""A LiteRT model on one thread."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ai_edge_litert.interpreter import Interpreter
from numpy.typing import NDArray

from jutsud.errors import JutsudError
from jutsud.vision.observation import Floats

_SHAPES_KEPT = 7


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
        self._others: dict[tuple[int, ...], Interpreter] = {}

    def __call__(self, example: NDArray[Any]) -> list[Floats]:
        interpreter = self._interpreter
        if example.shape != self.shape:
            interpreter = self._reshaped(example.shape)
        interpreter.tensor(self._input)()[0] = example
        interpreter.invoke()
        return [interpreter.get_tensor(index)[0] for index in self._outputs]

    def _reshaped(self, shape: tuple[int, ...]) -> Interpreter:
        """One is kept for each recent shape: to reshape one takes longer than to run it."""
        interpreter = self._others.pop(shape, None)
        if interpreter is None:
            interpreter = Interpreter(model_content=self.content, num_threads=1)
            interpreter.resize_tensor_input(self._input, (1, *shape))
            interpreter.allocate_tensors()
        self._others = dict([*self._others.items(), (shape, interpreter)][-_SHAPES_KEPT:])
        return interpreter
