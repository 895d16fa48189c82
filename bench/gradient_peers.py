"""Gradient training by the peers, on a table of inputs in [-1, 1] whose last column is the class.

Prints one JSON line: the seconds after a warm-up, the steps taken, and the median final training loss.
A step is an epoch of Adam, an iteration of L-BFGS, or a Jacobian of Levenberg-Marquardt.
"""

import argparse
import itertools
import json
import time
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

Array = Any


class Task(NamedTuple):
    inputs: Array
    labels: Array
    widths: list[int]
    activation: str
    runs: int
    steps: int
    batch: int
    rate: float

    @property
    def targets(self) -> Array:
        return np.eye(self.widths[-1], dtype=self.inputs.dtype)[self.labels]


class Outcome(NamedTuple):
    steps: int
    # Scoring the result is not timed.
    losses: Callable[[], list[float]]


Work = Callable[[], Outcome]


def scikit_learn(task: Task, solver: str) -> Work:
    from sklearn.neural_network import MLPClassifier

    warnings.simplefilter("ignore")

    def fit(run: int) -> MLPClassifier:
        return MLPClassifier(
            task.widths[1:-1],
            activation="logistic" if task.activation == "logsig" else task.activation,
            solver=solver,
            alpha=0,
            batch_size=task.batch,
            learning_rate_init=task.rate,
            max_iter=task.steps,
            shuffle=task.batch < len(task.inputs),
            random_state=run,
            tol=0,
            n_iter_no_change=task.steps,
        ).fit(task.inputs, task.labels)

    def work() -> Outcome:
        models = [fit(run) for run in range(task.runs)]
        return Outcome(sum(model.n_iter_ for model in models), lambda: [model.loss_ for model in models])

    return work


class Residuals:
    """The errors of a logsig network with one hidden layer, and their Jacobian."""

    def __init__(self, task: Task) -> None:
        from scipy.special import expit

        self.logsig = expit
        self.rows = len(task.inputs)
        self.inputs = np.column_stack([task.inputs, np.ones(self.rows)])
        self.targets = task.targets
        _, self.units, self.outputs = task.widths
        self.split = self.inputs.shape[1] * self.units
        self.dim = self.split + (self.units + 1) * self.outputs
        self.hidden = np.ones((self.rows, self.units + 1))
        self.jacobians = 0

    def start(self, run: int) -> Array:
        return np.random.default_rng(run).uniform(-1, 1, self.dim)

    def errors(self, weights: Array) -> Array:
        self.second = weights[self.split :].reshape(self.outputs, -1)
        self.hidden[:, :-1] = self.logsig(self.inputs @ weights[: self.split].reshape(self.units, -1).T)
        self.values = self.logsig(self.hidden @ self.second.T)
        return (self.values - self.targets).ravel()

    def jacobian(self, _: Array = None) -> Array:
        """At the weights that were scored last, as both solvers ask for it."""
        self.jacobians += 1
        slopes = self.values * (1 - self.values)
        hidden = self.hidden[:, :-1]
        deltas = slopes[:, :, None] * self.second[:, :-1] * (hidden * (1 - hidden))[:, None]
        rows = np.zeros((self.rows, self.outputs, self.dim))
        rows[:, :, : self.split] = (deltas[..., None] * self.inputs[:, None, None]).reshape(*slopes.shape, -1)
        for k, first in enumerate(range(self.split, self.dim, self.units + 1)):
            rows[:, k, first : first + self.units + 1] = slopes[:, k, None] * self.hidden
        return rows.reshape(-1, self.dim)


def scipy_solve(residuals: Residuals, weights: Array, steps: int) -> Array:
    from scipy.optimize import leastsq

    warnings.simplefilter("ignore")
    return leastsq(residuals.errors, weights, Dfun=residuals.jacobian, ftol=0, xtol=0, maxfev=steps)[0]


def numpy_solve(residuals: Residuals, weights: Array, steps: int) -> Array:
    from scipy.linalg.lapack import dposv

    errors = residuals.errors(weights)
    damping = 1e-3 * len(errors) * np.eye(len(weights))
    for _ in range(steps):
        jacobian = residuals.jacobian()
        gram, pull = jacobian.T @ jacobian, jacobian.T @ errors
        while True:
            _, step, failed = dposv(gram + damping, pull, overwrite_a=True)
            tried = errors if failed else residuals.errors(weights - step)
            if tried @ tried < errors @ errors:
                break
            damping *= 10
            if damping[0, 0] > 1e10 * len(errors):
                return weights
        weights, errors, damping = weights - step, tried, damping / 10
    return weights


def marquardt(task: Task, solve: Callable[[Residuals, Array, int], Array]) -> Work:
    def work() -> Outcome:
        residuals = Residuals(task)
        found = [solve(residuals, residuals.start(run), task.steps) for run in range(task.runs)]
        return Outcome(residuals.jacobians, lambda: [np.mean(residuals.errors(each) ** 2) for each in found])

    return work


def pytorch(task: Task, compiled: bool) -> Work:
    import torch

    torch.set_flush_denormal(True)
    inputs, labels = torch.from_numpy(task.inputs).float(), torch.from_numpy(task.labels)
    layers = []
    for below, units in itertools.pairwise(task.widths):
        layers += [
            torch.nn.Linear(below, units),
            torch.nn.ReLU() if task.activation == "relu" else torch.nn.Sigmoid(),
        ]
    network = torch.nn.Sequential(*layers[:-1])

    def loss_of(rows: Array) -> Array:
        return torch.nn.functional.cross_entropy(network(inputs.index_select(0, rows)), labels[rows])

    batch_loss = torch.compile(loss_of, dynamic=False) if compiled else loss_of

    def work() -> Outcome:
        for _ in range(task.runs):
            for layer in layers[::2]:
                layer.reset_parameters()
            adam = torch.optim.Adam(network.parameters(), task.rate, fused=True)
            for _ in range(task.steps):
                for rows in torch.randperm(len(inputs)).split(task.batch):
                    adam.zero_grad()
                    batch_loss(rows).backward()
                    adam.step()
        return Outcome(task.runs * task.steps, lambda: [loss_of(torch.arange(len(inputs))).item()])

    return work


def jax_adam(task: Task, side_by_side: bool) -> Work:
    """All runs in one compiled call. It leaves out a short last batch."""
    import jax
    import jax.numpy as jnp

    data = jnp.asarray(task.inputs, jnp.float32), jnp.asarray(task.targets, jnp.float32)
    activate = jax.nn.relu if task.activation == "relu" else jax.nn.sigmoid
    batches = len(task.inputs) // task.batch

    def loss_of(layers: Array, values: Array, targets: Array) -> Array:
        for weights, biases in layers[:-1]:
            values = activate(values @ weights + biases)
        return -jnp.mean(jnp.sum(targets * jax.nn.log_softmax(values @ layers[-1][0] + layers[-1][1]), 1))

    def fit(key: Array, data: Array) -> Array:
        def step(state: Array, rows: Array) -> Array:
            layers, mean, square, count = state
            slopes = jax.grad(loss_of)(layers, *(data if batches == 1 else (part[rows] for part in data)))
            mean = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, mean, slopes)
            square = jax.tree.map(lambda v, g: 0.999 * v + 0.001 * g * g, square, slopes)
            rate = task.rate * jnp.sqrt(1 - 0.999**count) / (1 - 0.9**count)
            layers = jax.tree.map(lambda w, m, v: w - rate * m / (jnp.sqrt(v) + 1e-8), layers, mean, square)
            return (layers, mean, square, count + 1), None

        def epoch(state: Array, key: Array) -> Array:
            if batches == 1:
                return step(state, None)
            order = jax.random.permutation(key, len(task.inputs))[: batches * task.batch]
            return jax.lax.scan(step, state, order.reshape(batches, -1))[0], None

        glorot = jax.nn.initializers.glorot_uniform()
        shapes = enumerate(itertools.pairwise(task.widths))
        layers = [(glorot(jax.random.fold_in(key, k), shape), jnp.zeros(shape[1])) for k, shape in shapes]
        zeros = jax.tree.map(jnp.zeros_like, layers)
        return jax.lax.scan(epoch, (layers, zeros, zeros, 1.0), jax.random.split(key, task.steps))[0][0]

    def fit_all(keys: Array, data: Array) -> Array:
        return (
            jax.vmap(fit, (0, None))(keys, data)
            if side_by_side
            else jax.lax.map(lambda key: fit(key, data), keys)
        )

    compiled = jax.jit(fit_all)
    keys = jax.random.split(jax.random.key(1), task.runs)

    def work() -> Outcome:
        found = jax.block_until_ready(compiled(keys, data))
        return Outcome(
            task.runs * task.steps, lambda: jax.vmap(loss_of, (0, None, None))(found, *data).tolist()
        )

    return work


PEERS: dict[str, Callable[[Task], Work]] = {
    "sklearn-adam": lambda task: scikit_learn(task, "adam"),
    "sklearn-lbfgs": lambda task: scikit_learn(task, "lbfgs"),
    "scipy-lm": lambda task: marquardt(task, scipy_solve),
    "numpy-lm": lambda task: marquardt(task, numpy_solve),
    "torch": lambda task: pytorch(task, compiled=False),
    "torch-compiled": lambda task: pytorch(task, compiled=True),
    "jax-vmap": lambda task: jax_adam(task, side_by_side=True),
    "jax-map": lambda task: jax_adam(task, side_by_side=False),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", choices=PEERS)
    parser.add_argument("table", help="a .npy file")
    parser.add_argument("--hidden", type=int, nargs="+", required=True)
    parser.add_argument("--activation", choices=["logsig", "relu"], default="logsig")
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--batch", type=int, default=0, help="0 for all rows")
    parser.add_argument("--rate", type=float, default=0.001)
    args = parser.parse_args()
    table = np.load(args.table)
    inputs, labels = np.ascontiguousarray(table[:, :-1]), table[:, -1].astype(np.int64)
    widths = [inputs.shape[1], *args.hidden, int(labels.max()) + 1]
    work = PEERS[args.peer](
        Task(
            inputs,
            labels,
            widths,
            args.activation,
            args.runs,
            args.steps,
            args.batch or len(table),
            args.rate,
        )
    )
    work()
    start = time.perf_counter()
    outcome = work()
    seconds = time.perf_counter() - start
    print(
        json.dumps({"seconds": seconds, "steps": outcome.steps, "loss": float(np.median(outcome.losses()))})
    )


if __name__ == "__main__":
    main()
