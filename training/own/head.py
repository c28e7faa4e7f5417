"""Tunes the crop network's last layer. The layers before it stay, so a laptop will do."""

from collections.abc import Sequence
from pathlib import Path

import flatbuffers  # type: ignore[import-untyped]
import numpy as np
from ai_edge_litert import schema_py_generated as schema
from rich.progress import track

from jutsud.signs import CLASSES
from jutsud.vision.network import Network
from jutsud.vision.observation import Floats
from jutsud.vision.reader import CROP_FILE, softmax
from training.images import crops
from training.images.library import Library, Shot
from training.images.sprites import Sprites

_SMOOTHING = 0.02
_DECAY = 0.01  # pulls the layer back towards what it was
_STEPS = 300


def _examples(
    network: Network, shots: Sequence[Shot], sprites: Sprites, count: int, seed: int
) -> tuple[Floats, Floats, Floats]:
    """Features, logits and wanted scores. Rendered hands are to be read just as before."""
    library, rng = Library(shots, ""), np.random.default_rng(seed)
    rows = []
    for _ in track(range(count), "Varying pictures"):
        made = crops.example(library, sprites, rng)
        right, rendered_joints = made.labels
        logits, _, features = network(made.picture)
        labelled = right * (1 - _SMOOTHING) + _SMOOTHING / len(CLASSES)
        rows.append((features, logits, softmax(logits) if rendered_joints.any() else labelled))
    features, logits, wanted = (np.stack(column) for column in zip(*rows, strict=True))
    return features, logits, wanted


def correction(features: Floats, logits: Floats, wanted: Floats) -> tuple[Floats, Floats]:
    """The weights and biases whose output, added to the logits, best gives the wanted scores."""
    centre, spread = features.mean(axis=0), features.std(axis=0)
    spread += 0.3 * spread.mean()  # some units hardly ever fire
    x = (features - centre) / spread
    rate = 2 / np.linalg.eigvalsh(x.T @ x / len(x))[-1]
    weights = ahead = np.zeros((x.shape[1], logits.shape[1]), np.float32)
    for _ in range(_STEPS):  # Nesterov's descent
        slope = x.T @ (softmax(logits + x @ ahead) - wanted) / len(x) + _DECAY * ahead
        weights, before = ahead - rate * slope, weights
        ahead = weights + 0.95 * (weights - before)
    weights /= spread[:, None]
    return weights, -centre @ weights


def corrected(content: bytes, weights: Floats, biases: Floats) -> bytes:
    """The LiteRT file with `features @ weights + biases` added to its logits."""
    model = schema.ModelT.InitFromPackedBuf(content)
    graph = model.subgraphs[0]
    logits, joints, features = sorted(graph.outputs, key=lambda index: graph.tensors[index].name)

    def tensor(name: bytes, shape: Sequence[int], values: Floats | None = None) -> int:
        buffer, made = schema.BufferT(), schema.TensorT()
        if values is not None:
            buffer.data = np.frombuffer(values.astype("<f4").tobytes(), np.uint8)
        made.name, made.shape, made.buffer = name, list(shape), len(model.buffers)
        model.buffers.append(buffer)
        graph.tensors.append(made)
        return len(graph.tensors) - 1

    def operate(kind: int, inputs: list[int], name: bytes) -> int:
        code, operator = schema.OperatorCodeT(), schema.OperatorT()
        code.builtinCode = code.deprecatedBuiltinCode = kind
        operator.opcodeIndex, operator.inputs = len(model.operatorCodes), inputs
        operator.outputs = [output := tensor(name, (1, len(biases)))]
        model.operatorCodes.append(code)
        graph.operators.append(operator)
        return output

    layer = [
        tensor(b"weights", weights.T.shape, weights.T),
        tensor(b"biases", biases.shape, biases),
    ]
    change = operate(schema.BuiltinOperator.FULLY_CONNECTED, [features, *layer], b"change")
    # Outputs are told apart by the order of their names.
    total = operate(schema.BuiltinOperator.ADD, [logits, change], graph.tensors[logits].name)
    graph.outputs = [total, joints, features]
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), b"TFL3")
    return bytes(builder.Output())


def tune(start: Path, shots: Sequence[Shot], sprites: Sprites, examples: int, seed: int) -> bytes:
    """A crop network for those hands, with the features of the one in `start`."""
    network = Network(start / CROP_FILE)
    found = _examples(network, shots, sprites, examples, seed)
    return corrected(network.content, *correction(*found))
