"""Trains a small network to play Nine Men's Morris, and plots its true error rate.

It needs mylly and matplotlib. Give a number of rounds to train for more or fewer than 200.
"""

import sys

import matplotlib.pyplot as plt
import mylly
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Masks = NDArray[np.bool_]

ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 200
GAMES, HIDDEN, LEARNING_RATE, LESSONS_A_ROUND = 256, 256, 0.003, 12

engine = mylly.Engine(tables=False, options={"OwnBook": False})
envs = mylly.VectorEnv(GAMES, seed=0, opening=2)
of_observations, of_actions = mylly.symmetries()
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


def teacher(envs: mylly.VectorEnv) -> Masks:
    """For each game, the actions to learn: here the one that a short search picks."""
    good = np.zeros((len(envs), mylly.NUM_ACTIONS), bool)
    for index in range(len(envs)):
        good[index, engine.search(envs.game(index), depth=3).best_actions[0]] = True
    return good


def learn(observations: Floats, masks: Masks, good: Masks, rate: float) -> None:
    """One step of RMSProp, toward a greater chance of picking some good action."""
    hidden = hidden_layer(observations)
    scores = hidden @ weights[2]
    error = softmax(scores, masks) - softmax(scores, good)
    back = (error @ weights[2].T) * (hidden > 0)
    gradients = [observations.T @ back, back.sum(axis=0), hidden.T @ error]
    for weight, mean_square, gradient in zip(weights, mean_squares, gradients):
        mean_square += 0.05 * (gradient**2 - mean_square)
        weight -= rate * gradient / (np.sqrt(mean_square) + 0.01)


error_rates, lessons = {}, []
for done in range(ROUNDS + 1):
    if done % max(1, ROUNDS // 10) == 0:
        error_rates[done] = mylly.evaluate(policy, games=0).error_rate
        print(f"round {done}: {error_rates[done]:.1%} of its moves throw the value away")
    advice = teacher(envs)
    lessons.append((envs.observations, envs.masks, advice))
    # It learns from rounds old and new, each turned or mirrored at random.
    for _ in range(LESSONS_A_ROUND):
        (observations, masks, good), k = lessons[random.integers(len(lessons))], random.integers(16)
        image = observations[:, of_observations[k]], masks[:, of_actions[k]], good[:, of_actions[k]]
        learn(*image, rate=LEARNING_RATE * (1 - done / (ROUNDS + 1)))
    # The teacher plays both sides. Random actions bring in the positions that mistakes lead to.
    advised = (advice * random.random(advice.shape)).argmax(axis=1)
    envs.step(np.where(random.random(GAMES) < 0.3, envs.random_actions(), advised))

print(mylly.evaluate(policy, levels=[0, 5, 10]))
plt.plot(list(error_rates), [100 * it for it in error_rates.values()], marker="o")
plt.gca().set(xlabel="rounds of training", ylabel="moves that throw the value away (%)", ylim=0)
plt.savefig("error-rate.png", dpi=80)
