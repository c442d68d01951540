"""Trains a small network to play with five men a side, and plots its true error rate.

It needs mylly and matplotlib. Give a number of steps to train for more or fewer than 200.
"""

import sys

import matplotlib.pyplot as plt
import mylly
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Masks = NDArray[np.bool_]

RULES = "standard Men=5"
STEPS = int(sys.argv[1]) if len(sys.argv) > 1 else 200
GAMES, HIDDEN, LEARNING_RATE = 512, 256, 0.005

oracle = mylly.Oracle(mylly.solve(folder="five-men", max_men=5, placing=True))
envs = mylly.VectorEnv(GAMES, RULES, seed=0, opening=4)
of_observations, of_actions = mylly.symmetries(RULES)
random = np.random.default_rng(0)

inputs = envs.observations.shape[1]
weights: list[Floats] = [
    random.normal(0, 0.3, (inputs, HIDDEN)).astype(np.float32),
    np.zeros(HIDDEN, np.float32),
    random.normal(0, 0.01, (HIDDEN, mylly.NUM_ACTIONS)).astype(np.float32),
]
mean_squares = [np.zeros_like(it) for it in weights]


def hidden_layer(observations: Floats) -> Floats:
    return np.maximum(observations @ weights[0] + weights[1], 0)


def policy(observations: Floats, masks: Masks) -> Floats:
    """A score for each action. `evaluate` takes the best legal one."""
    return hidden_layer(observations) @ weights[2]


def softmax(scores: Floats, among: Masks) -> Floats:
    scores = np.where(among, scores, -np.inf)
    odds: Floats = np.exp(scores - scores.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def learn(observations: Floats, masks: Masks, sound: Masks, rate: float) -> None:
    """One step of RMSProp, toward a greater chance of picking some sound action."""
    hidden = hidden_layer(observations)
    scores = hidden @ weights[2]
    error = softmax(scores, masks) - softmax(scores, sound)
    back = (error @ weights[2].T) * (hidden > 0)
    gradients = [observations.T @ back, back.sum(axis=0), hidden.T @ error]
    for weight, mean_square, gradient in zip(weights, mean_squares, gradients):
        mean_square += 0.05 * (gradient**2 - mean_square)
        weight -= rate * gradient / (np.sqrt(mean_square) + 0.01)


error_rates = {}
for step in range(STEPS + 1):
    if step % max(1, STEPS // 10) == 0:
        error_rates[step] = mylly.evaluate(policy, RULES, oracle=oracle, positions=500, games=0).error_rate
        print(f"step {step}: {error_rates[step]:.1%} of its moves throw the value away")
    observations, masks, values = envs.observations, envs.masks, oracle.action_values(envs)
    sound = values == values.max(axis=1, keepdims=True)
    # Only a position with a wrong action teaches anything, and so does each of its images.
    # Close to a repetition a value may be unknown, and then no action counts as sound.
    rows = np.flatnonzero(sound.any(axis=1) & (sound != masks).any(axis=1))[:, None]
    for k in random.permutation(16)[:4]:
        image = observations[rows, of_observations[k]], masks[rows, of_actions[k]], sound[rows, of_actions[k]]
        learn(*image, rate=LEARNING_RATE * (1 - step / (STEPS + 1)))
    # The agent plays both sides, with a random action now and then.
    best = np.where(masks, policy(observations, masks), -np.inf).argmax(axis=1)
    envs.step(np.where(random.random(GAMES) < 0.2, envs.random_actions(), best))

print(mylly.evaluate(policy, RULES, oracle=oracle, levels=[0, 5, 10]))
plt.plot(list(error_rates), [100 * it for it in error_rates.values()], marker="o")
plt.gca().set(xlabel="training steps", ylabel="moves that throw the value away (%)", ylim=0)
plt.savefig("error-rate.png", dpi=80)
