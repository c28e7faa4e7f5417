"""The weights that our networks start from, kept as plain arrays in the build folder."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jutsud import paths
from training.corpus import BUILD

Weights = dict[str, NDArray[Any]]
MOBILENET = "timm/mobilenetv4_conv_small.e2400_r224_in1k"


def _cached(name: str, fetch: Callable[[], Weights]) -> Weights:
    path = BUILD / "pretrained" / f"{name}.npz"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez(path, allow_pickle=False, **fetch())
    with np.load(path) as arrays:
        return {key: arrays[key].astype(np.float32) for key in arrays}


def _landmark_convolutions() -> Weights:
    from ai_edge_litert import schema_py_generated as schema

    model = schema.ModelT.InitFromPackedBuf((paths.DATA / "hand_landmark_full.tflite").read_bytes())
    graph, kinds = model.subgraphs[0], schema.BuiltinOperator
    halves: Weights = {}  # the file stores half floats and widens each with an operator
    layers: list[list[NDArray[Any]]] = []
    for operator in graph.operators:
        code = model.operatorCodes[operator.opcodeIndex]
        kind = max(code.builtinCode, code.deprecatedBuiltinCode)
        if kind == kinds.DEQUANTIZE:
            tensor = graph.tensors[operator.inputs[0]]
            values = model.buffers[tensor.buffer].data.view(np.float16)
            halves[str(operator.outputs[0])] = values.reshape(tensor.shape)
        elif kind in (kinds.CONV_2D, kinds.DEPTHWISE_CONV_2D):
            kernel, bias = (halves[str(index)] for index in operator.inputs[1:])
            layers.append([kernel.transpose(1, 2, 3, 0), bias])
    return {f"{n}.{i}": array for n, pair in enumerate(layers) for i, array in enumerate(pair)}


def landmark_trunk() -> Weights:
    """Kernel "N.0" and bias "N.1" of each convolution in MediaPipe's hand-landmark network."""
    return _cached("hand_landmark_full", _landmark_convolutions)


def _mobilenet_trunk() -> Weights:
    from huggingface_hub import hf_hub_download
    from safetensors.numpy import load_file

    weights = load_file(hf_hub_download(MOBILENET, "model.safetensors"))
    head = ("blocks.4", "conv_head", "norm_head", "classifier")
    return {name: array for name, array in weights.items() if not name.startswith(head)}


def mobilenet_trunk() -> Weights:
    """MobileNetV4 small under timm's names, without its head."""
    return _cached("mobilenetv4_conv_small", _mobilenet_trunk)
