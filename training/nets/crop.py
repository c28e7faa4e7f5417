"""The crop network: the trunk of MediaPipe's hand-landmark network, fine-tuned to read signs.

It also learns where the joints of rendered hands are. That aims the landmarker, and keeps its
features telling hand shapes apart that are all "no sign" to it, which taught signs need.
"""

from typing import Any

import keras
from keras import layers, ops

from jutsud.signs import CLASSES
from jutsud.vision.reader import INPUT_PX
from training.nets.pretrained import landmark_trunk

# The kernels' shapes say the rest. Its last two blocks are left off: they cost 14%.
_BLOCKS = 14
_HALVING_BLOCKS = (1, 3, 5, 11)
FRONT_CHANNELS = 40  # of the map up to which training on a CPU leaves it as it is
_SMOOTHING = 0.04


def _trunk(x: Any) -> tuple[Any, Any]:
    """Its last map, and the one before the last halving."""
    weights = landmark_trunk()
    weights["0.0"] = weights["0.0"][:, :, ::-1]  # our pictures are BGR
    pairs = ((weights[f"{n}.0"], weights[f"{n}.1"]) for n in range(len(weights) // 2))

    def convolve(x: Any, stride: int = 1, depthwise: bool = False, linear: bool = False) -> Any:
        kernel, bias = next(pairs)
        if depthwise:
            layer = layers.DepthwiseConv2D(len(kernel), stride, "same")
        else:
            layer = layers.Conv2D(kernel.shape[-1], len(kernel), stride, "same")
        x = layer(x)
        layer.set_weights([kernel, bias])
        return x if linear else layers.ReLU(6)(x)

    x = convolve(convolve(convolve(x, 2), depthwise=True), linear=True)
    fine = x
    for block in range(1, _BLOCKS):
        if block == _HALVING_BLOCKS[-1]:
            fine = x
        y = convolve(convolve(x), 2 if block in _HALVING_BLOCKS else 1, depthwise=True)
        if block == _BLOCKS - 1:
            return y, fine
        y = convolve(y, linear=True)
        x = layers.Add()([x, y]) if x.shape == y.shape else y
    raise AssertionError


def build() -> tuple[keras.Model, keras.Model]:
    """The model to train, and the one to ship, which also gives its features."""
    image = keras.Input((INPUT_PX, INPUT_PX, 3))
    last, fine = _trunk(layers.Rescaling(1 / 255)(image))
    pooled = layers.GlobalAveragePooling2D()(last)
    # Pooling alone forgets which hand is on top.
    layout = layers.Conv2D(32, 1)(last), layers.Conv2D(32, 3, 2, "same")(fine)
    layout = layers.ReLU(6)(layers.BatchNormalization(momentum=0.9)(layers.Add()(list(layout))))
    both = layers.Concatenate()([pooled, layers.Flatten()(layout)])
    hidden = layers.Dense(384, use_bias=False)(layers.Dropout(0.1)(both))
    hidden = layers.ReLU(6)(layers.BatchNormalization(momentum=0.9)(hidden))
    logits = layers.Dense(len(CLASSES), dtype="float32", name="sign")(layers.Dropout(0.2)(hidden))
    joints = layers.Dense(2 * 21 * 3, kernel_initializer="zeros", dtype="float32", name="joints")
    outputs = logits, joints(hidden)
    features = layers.Concatenate()([hidden, pooled])
    return keras.Model(image, outputs), keras.Model(image, (*outputs, features))


def sign_loss(allowed: Any, logits: Any) -> Any:
    """Cross-entropy for a set of right answers. Where that holds gestures and "no sign", the
    latter is a little better, or any odd hand would settle on some gesture."""
    log_p = ops.log_softmax(logits)
    any_right = ops.logsumexp(log_p - 1e4 * (1 - allowed), axis=-1)
    loose = ops.cast(ops.sum(allowed, axis=-1) > 1, "float32")
    return -(any_right + 0.08 * loose * log_p[:, -1] + _SMOOTHING * ops.mean(log_p, axis=-1))


def joint_loss(truth: Any, guess: Any) -> Any:
    """Blind to the order of the hands, which is a toss-up where one lies on the other."""
    known = ops.cast(ops.any(truth != 0, axis=-1), "float32")
    errors = [ops.mean(ops.abs(t - guess), axis=-1) for t in (truth, ops.roll(truth, 63, axis=-1))]
    return 15 * known * ops.minimum(errors[0], errors[1] + 0.02)


LOSSES = (sign_loss, joint_loss)
