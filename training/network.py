"""The network: its layers in JAX for training, and the same in ONNX for the program."""

from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from drawing import COORDINATES, OTHER, TILE

CONVOLUTIONS = [(5, 2, 20), (3, 2, 40), (3, 1, 40), (3, 2, 80)]
"""The width of the kernel, the stride and the channels of each."""
FEATURES = 96
CONTENTS = OTHER + 1
SCORES = CONTENTS + 1 + 1 + len(COORDINATES)
"""What stands on the square; whether it is marked; and its coordinate, if any."""

Layer = tuple[jax.Array, jax.Array]


def initial(seed: int) -> list[Layer]:
    shapes, channels, side = [], 1, TILE
    for kernel, stride, width in CONVOLUTIONS:
        shapes.append((kernel * kernel * channels, width))
        channels, side = width, side // stride
    shapes += [(side * side * channels, FEATURES), (FEATURES, SCORES)]
    keys = jax.random.split(jax.random.key(seed), len(shapes))
    return [
        (jax.random.normal(key, shape) * (2 / shape[0]) ** 0.5, jnp.zeros(shape[1]))
        for key, shape in zip(keys, shapes, strict=True)
    ]


def scores(layers: list[Layer], tiles: jax.Array) -> jax.Array:
    """`tiles` has pixels from -1 to 1."""
    values = tiles[..., None]
    for (kernel, stride, _), (weights, bias) in zip(CONVOLUTIONS, layers, strict=False):
        filters = weights.reshape(kernel, kernel, values.shape[-1], -1)
        padding, axes = [(kernel // 2, kernel // 2)] * 2, ("NHWC", "HWIO", "NHWC")
        values = jax.lax.conv_general_dilated(values, filters, (stride, stride), padding, dimension_numbers=axes)
        values = jax.nn.relu(values + bias)
    (weights, bias), (last_weights, last_bias) = layers[-2:]
    return jax.nn.relu(values.reshape(len(tiles), -1) @ weights + bias) @ last_weights + last_bias


def save(layers: list[Layer], path: Path) -> None:
    """The model takes `tiles`, and gives `scores` and the `features` that they come from."""
    nodes, constants = [], []

    def add(
        operator: str, source: str, weights: jax.Array, bias: jax.Array, output: str, **settings: list[int]
    ) -> None:
        for name, values in (("weights", weights), ("bias", bias)):
            constants.append(numpy_helper.from_array(np.asarray(values), f"{output}.{name}"))
        node = helper.make_node(operator, [source, f"{output}.weights", f"{output}.bias"], [output])
        node.attribute.extend(helper.make_attribute(name, value) for name, value in settings.items())
        nodes.append(node)

    source = "tiles"
    for index, ((kernel, stride, width), (weights, bias)) in enumerate(zip(CONVOLUTIONS, layers, strict=False)):
        filters = weights.reshape(kernel, kernel, -1, width).transpose(3, 2, 0, 1)
        shape = {"kernel_shape": [kernel] * 2, "strides": [stride] * 2, "pads": [kernel // 2] * 4}
        add("Conv", source, filters, bias, f"conv{index}", **shape)
        source = f"relu{index}"
        nodes.append(helper.make_node("Relu", [f"conv{index}"], [source]))
    nodes.append(helper.make_node("Flatten", [source], ["flat"]))
    weights, bias = layers[-2]
    channels_first = weights.reshape(-1, CONVOLUTIONS[-1][2], FEATURES).transpose(1, 0, 2).reshape(-1, FEATURES)
    add("Gemm", "flat", channels_first, bias, "dense")
    nodes.append(helper.make_node("Relu", ["dense"], ["features"]))
    add("Gemm", "features", *layers[-1], "scores")

    def port(name: str, *shape: int) -> onnx.ValueInfoProto:
        return helper.make_tensor_value_info(name, TensorProto.FLOAT, ["count", *shape])

    outputs = [port("scores", SCORES), port("features", FEATURES)]
    graph = helper.make_graph(nodes, "squares", [port("tiles", 1, TILE, TILE)], outputs, constants)
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8), path)
