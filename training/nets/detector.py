"""The detector: MobileNetV4's trunk, and a centre-point head on a map an eighth of the picture."""

from typing import Any

import keras
from keras import layers, ops

from training.nets.pretrained import Weights, mobilenet_trunk

# ImageNet's, averaged over the colours: scaling each on its own costs a third of the network.
_MEAN, _DEVIATION = 0.449, 0.226
_WIDTH = 48
FRONT_CHANNELS = 64  # of the map up to which training on a CPU leaves it as it is


def _layer(x: Any, weights: Weights, conv: str, norm: str, stride: int, relu: bool) -> Any:
    kernel = weights[f"{conv}.weight"]
    filters, inputs, size, _ = kernel.shape
    padding = "same"
    if stride > 1:  # PyTorch pads both sides alike
        x, padding = layers.ZeroPadding2D(size // 2)(x), "valid"
    if inputs == 1:
        layer = layers.DepthwiseConv2D(size, stride, padding, use_bias=False)
        kernel = kernel.transpose(2, 3, 0, 1)
    else:
        layer = layers.Conv2D(filters, size, stride, padding, use_bias=False)
        kernel = kernel.transpose(2, 3, 1, 0)
    normalise = layers.BatchNormalization(momentum=0.95, epsilon=1e-5)
    x = normalise(layer(x))
    layer.set_weights([kernel])
    names = ("weight", "bias", "running_mean", "running_var")
    normalise.set_weights([weights[f"{norm}.{name}"] for name in names])
    return layers.ReLU()(x) if relu else x


def _bottleneck(x: Any, weights: Weights, block: str, stride: int) -> Any:
    y = x
    for part, relu in [("dw_start", False), ("pw_exp", True), ("dw_mid", True), ("pw_proj", False)]:
        if f"{block}.{part}.conv.weight" in weights:
            own = stride if part == "dw_mid" else 1
            y = _layer(y, weights, f"{block}.{part}.conv", f"{block}.{part}.bn", own, relu)
    return layers.Add()([x, y]) if stride == 1 else y


def trunk(image: Any) -> list[Any]:
    """Its maps at 1/4, 1/8, 1/16 and 1/32."""
    weights = mobilenet_trunk()
    weights["conv_stem.weight"] = weights["conv_stem.weight"][:, ::-1]  # our pictures are BGR
    x = layers.Rescaling(1 / 255 / _DEVIATION, -_MEAN / _DEVIATION)(image)
    x = _layer(x, weights, "conv_stem", "bn1", 2, relu=True)
    maps = []
    for stage, depth in enumerate([2, 2, 6, 6]):
        for index in range(depth):
            block, stride = f"blocks.{stage}.{index}", 1 if index else 2
            if stage < 2:
                x = _layer(x, weights, f"{block}.conv", f"{block}.bn1", stride, relu=True)
            else:
                x = _bottleneck(x, weights, block, stride)
        maps.append(x)
    return maps


def _normalised(layer: Any, x: Any) -> Any:
    return layers.ReLU(6)(layers.BatchNormalization(momentum=0.95)(layer(x)))


def _pointwise(x: Any, filters: int) -> Any:
    return _normalised(layers.Conv2D(filters, 1, use_bias=False), x)


def _separable(x: Any, size: int, filters: int) -> Any:
    depthwise = layers.DepthwiseConv2D(size, padding="same", use_bias=False)
    return _pointwise(_normalised(depthwise, x), filters)


def _merge(coarse: Any, fine: Any, filters: int) -> Any:
    # Unlike a resize, this holds no fixed size, so the exported model takes frames of any shape.
    doubled = ops.depth_to_space(_pointwise(coarse, 4 * filters), 2)
    return _separable(layers.Add()([doubled, _pointwise(fine, filters)]), 5, filters)


def build(marks: int = 1) -> tuple[keras.Model, keras.Model]:
    """The model to train and the one to ship, which are the same. See `scenes.targets`."""
    image = keras.Input((None, None, 3))
    _, eighth, sixteenth, coarsest = trunk(image)
    x = _separable(_merge(_merge(coarsest, sixteenth, 2 * _WIDTH), eighth, _WIDTH), 3, _WIDTH)
    rare = keras.initializers.Constant(-4.0)
    heat = layers.Conv2D(1 + marks, 1, bias_initializer=rare, dtype="float32", name="heat")
    reach = layers.Conv2D(4, 1, kernel_initializer="zeros", dtype="float32", name="reach")
    model = keras.Model(image, (heat(x), reach(x)))
    return model, model


def heat_loss(truth: Any, logits: Any) -> Any:
    """Focal loss for where hands are; plain cross-entropy, at the hands, for their marks."""
    entropy = ops.binary_crossentropy(truth, logits, from_logits=True)
    near = truth[..., 0]
    where = entropy[..., 0] * ops.square(near - ops.sigmoid(logits[..., 0]))
    marks = 0.1 * near * ops.sum(entropy[..., 1:], axis=-1)
    return ops.sum(where + marks, axis=(1, 2)) / (1 + ops.sqrt(ops.sum(near, axis=(1, 2))))


def reach_loss(truth: Any, log_reach: Any) -> Any:
    """The log of the boxes' intersection over union."""

    def area(reach: Any) -> Any:
        return (reach[..., 0] + reach[..., 2]) * (reach[..., 1] + reach[..., 3])

    guess, real = ops.exp(ops.clip(log_reach, -4, 4)), truth[..., :4]
    shared = area(ops.minimum(guess, real))
    ratio = (shared + 0.01) / (area(guess) + area(real) - shared + 0.01)
    return -ops.sum(truth[..., 4] * ops.log(ratio), axis=(1, 2))


LOSSES = (heat_loss, reach_loss)
