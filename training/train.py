"""Trains the network that reads the squares of a diagram. README.md says how to run it."""

import argparse
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray

import drawing
import network
import piece_sets

SEED = 1921
EXAMPLES = 320_000
STEPS = 26_000
BATCH = 128

Examples = tuple[NDArray[np.uint8], NDArray[np.int32]]


def draw(material: drawing.Material, count: int, seed: int) -> Examples:
    random = np.random.default_rng(seed)
    pixels, labels = np.empty((count, drawing.TILE, drawing.TILE), np.uint8), np.empty((count, 3), np.int32)
    for index in range(count):
        example = drawing.example(random, material)
        pixels[index] = np.round(example.pixels * 255)
        labels[index] = example.content, example.is_marked, example.coordinate
    return pixels, labels


def loss(layers: list[network.Layer], pixels: jax.Array, labels: jax.Array) -> jax.Array:
    scores = network.scores(layers, pixels / 127.5 - 1)
    contents, marks, coordinates = jnp.split(scores, [network.CONTENTS, network.CONTENTS + 1], axis=1)
    entropy = optax.softmax_cross_entropy_with_integer_labels
    of_square = entropy(contents, jnp.maximum(labels[:, 0], 0))
    of_square += 0.5 * optax.sigmoid_binary_cross_entropy(marks[:, 0], labels[:, 1])
    is_square = labels[:, 0] >= 0
    return jnp.mean(of_square * is_square + 0.4 * entropy(coordinates, labels[:, 2]))


def train(examples: Examples) -> list[network.Layer]:
    schedule = optax.warmup_cosine_decay_schedule(0, 0.0025, STEPS // 30, STEPS)
    optimiser = optax.chain(optax.clip_by_global_norm(2), optax.adamw(schedule, weight_decay=0.06))

    @jax.jit
    def step(
        layers: list[network.Layer], state: optax.OptState, pixels: jax.Array, labels: jax.Array
    ) -> tuple[list[network.Layer], optax.OptState, jax.Array]:
        value, gradient = jax.value_and_grad(loss)(layers, pixels, labels)
        updates, state = optimiser.update(gradient, state, layers)
        return optax.apply_updates(layers, updates), state, value

    random, layers = np.random.default_rng(SEED), network.initial(SEED)
    state, recent = optimiser.init(layers), []
    for number in range(1, STEPS + 1):
        chosen = random.integers(len(examples[0]), size=BATCH)
        layers, state, value = step(layers, state, examples[0][chosen], examples[1][chosen])
        recent.append(float(value))
        if number % 500 == 0:
            print(f"step {number}: loss {np.mean(recent[-500:]):.3f}", flush=True)
    return layers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("share", type=Path, help="where the packages' /usr/share is unpacked")
    parser.add_argument("model", type=Path, help="the ONNX file to write")
    arguments = parser.parse_args()
    sets = piece_sets.load(arguments.share)
    material = drawing.Material(
        [men for name, men in sets.items() if name not in piece_sets.HELD_OUT],
        piece_sets.load_others(arguments.share),
        piece_sets.text_fonts(arguments.share),
    )
    network.save(train(draw(material, EXAMPLES, SEED)), arguments.model)


if __name__ == "__main__":
    main()
