"""A shipped 8-bit network as a Keras model again, so that it can be trained further."""

from pathlib import Path
from typing import Any

import keras
import numpy as np
from ai_edge_litert import schema_py_generated as schema
from keras import layers, ops
from numpy.typing import NDArray

from jutsud.errors import JutsudError

_OPERATORS = {code: name for name, code in vars(schema.BuiltinOperator).items() if name.isupper()}
_TYPES = {schema.TensorType.INT8: np.int8, schema.TensorType.INT32: np.int32}
_LOWEST, _STEPS = -128, 255


def _constant(model: Any, tensor: Any) -> NDArray[Any] | None:
    data = model.buffers[tensor.buffer].data
    if data is None:
        return None
    values = data.view(_TYPES.get(tensor.type, np.float32)).reshape(tensor.shape)
    steps = tensor.quantization
    if steps is None or steps.scale is None:
        return np.asarray(values)
    shape = [-1 if axis == steps.quantizedDimension else 1 for axis in range(values.ndim)]
    zero, scale = steps.zeroPoint.reshape(shape), steps.scale.reshape(shape)
    return np.asarray((values - zero) * scale, np.float32)


def _weighted(layer: Any, x: Any, kernel: NDArray[Any], bias: NDArray[Any] | None = None) -> Any:
    y = layer(x)
    layer.set_weights([kernel, np.zeros(y.shape[-1]) if bias is None else bias])
    return y


def _apply(name: str, options: Any, x: Any, *rest: Any) -> Any:
    match name:
        case "CONV_2D" | "DEPTHWISE_CONV_2D":
            kernel = rest[0].transpose(1, 2, 3, 0)
            padding = "same" if options.padding == schema.Padding.SAME else "valid"
            shape = len(kernel), options.strideW, padding
            dense = name == "CONV_2D"
            layer = layers.Conv2D(len(rest[0]), *shape) if dense else layers.DepthwiseConv2D(*shape)
            return _weighted(layer, x, kernel, *rest[1:])
        case "FULLY_CONNECTED":
            return _weighted(layers.Dense(len(rest[0])), x, rest[0].T, *rest[1:])
        case "ADD":
            return x + rest[0]
        case "MUL":
            return x * rest[0]
        case "PAD":
            return layers.ZeroPadding2D(tuple(map(tuple, rest[0][1:3].tolist())))(x)
        case "MEAN":
            return layers.GlobalAveragePooling2D()(x)
        case "RESHAPE":
            return layers.Flatten()(x)
        case "CONCATENATION":
            return layers.Concatenate()([x, *rest])
        case "DEPTH_TO_SPACE":
            return ops.depth_to_space(x, options.blockSize)
        case "QUANTIZE" | "DEQUANTIZE":
            return x
    raise JutsudError(f"The model has an operator that cannot be trained further: {name}.")


def rebuild(path: Path, any_size: bool = False) -> keras.Model:
    """Its outputs come in the order of export. Batch normalisation stays folded in."""
    model = schema.ModelT.InitFromPackedBuf(path.read_bytes())
    graph = model.subgraphs[0]
    values: dict[int, Any] = {n: _constant(model, one) for n, one in enumerate(graph.tensors)}
    (entry,) = graph.inputs
    shape = (None, None, 3) if any_size else graph.tensors[entry].shape[1:].tolist()
    values[entry] = keras.Input(shape)
    for operator in graph.operators:
        code = model.operatorCodes[operator.opcodeIndex]
        name = _OPERATORS[max(code.builtinCode, code.deprecatedBuiltinCode)]
        options, (output,) = operator.builtinOptions, operator.outputs
        y = _apply(name, options, *(values[n] for n in operator.inputs if n >= 0))
        steps = graph.tensors[output].quantization
        # A ReLU shows as an 8-bit range that starts at zero.
        can_have_relu = hasattr(options, "fusedActivationFunction") and name != "CONCATENATION"
        if can_have_relu and steps.zeroPoint is not None and steps.zeroPoint[0] == _LOWEST:
            # With any other cap than 6, the exported network would run ten times slower.
            y = layers.ReLU(6 if _STEPS * steps.scale[0] < 6.001 else None)(y)
        values[output] = y
    outputs = sorted(graph.outputs, key=lambda index: graph.tensors[index].name)
    return keras.Model(values[entry], tuple(values[index] for index in outputs))
