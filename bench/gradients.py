"""Times swarmfit's gradient methods against their peers on one core, and prints a Markdown table.

Solvers stop at different steps, so a ratio compares the time of a step. It is the median over rounds in which
swarmfit and the fastest peer of a kind take turns.
"""

import argparse
import csv
import json
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np
from jax_peer import Array, load
from swarms import BENCH, execute, print_row

SKLEARN_ADAM = ("sklearn-adam",)
SKLEARN_LBFGS = ("sklearn-lbfgs",)
LM = ("scipy-lm", "numpy-lm")
TORCH = ("torch", "torch-compiled")
JAX = ("jax-vmap", "jax-map")


class Workload(NamedTuple):
    table: str
    method: str
    hidden: list[int]
    runs: int
    steps: int
    peers: list[tuple[str, ...]]
    batch: int = 0
    activation: str = "logsig"

    @property
    def rate(self) -> float:
        return 0.001 if self.batch else 0.01


WORKLOADS = {
    "iris-adam": Workload("load_iris", "adam", [9], 30, 500, [SKLEARN_ADAM, JAX]),
    "iris-lbfgs": Workload("load_iris", "lbfgs", [9], 30, 100, [SKLEARN_LBFGS]),
    "iris-lm": Workload("load_iris", "lm", [9], 30, 50, [LM]),
    "large-adam": Workload("images", "adam", [128, 64], 1, 3, [TORCH, JAX], 64, "relu"),
    # Shapes that the code was not tuned on.
    "digits-adam": Workload("load_digits", "adam", [50], 10, 40, [SKLEARN_ADAM, JAX], 32, "relu"),
    "cancer-lbfgs": Workload("load_breast_cancer", "lbfgs", [20, 7], 10, 60, [SKLEARN_LBFGS]),
    "cancer-lm": Workload("load_breast_cancer", "lm", [13], 5, 20, [LM]),
}


class Timing(NamedTuple):
    seconds: float
    steps: int
    loss: float

    @property
    def pace(self) -> float:
        return self.seconds / self.steps

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s, {self.steps} steps ({self.loss:.2g})"


def make_table(name: str) -> Array:
    if name != "images":
        inputs, targets = load(name)
        return np.column_stack([inputs, targets.argmax(1)])
    # MNIST's size: a faint pattern for each class, under noise.
    random = np.random.default_rng(1)
    labels = np.arange(60_000) % 10
    pixels = random.integers(0, 8, (10, 784))[labels] + random.integers(0, 94, (60_000, 784))
    return np.column_stack([pixels / 50 - 1, labels]).astype(np.float32)


def time_peer(peer: str, work: Workload, folder: Path) -> Timing:
    sizes = [f"--{key}={getattr(work, key)}" for key in ("runs", "steps", "batch", "activation", "rate")]
    command = [sys.executable, BENCH / "gradient_peers.py", peer, folder / "table.npy", *sizes]
    return Timing(**json.loads(execute([*command, "--hidden", *work.hidden]).stdout))


def time_swarmfit(program: Path, work: Workload, folder: Path) -> tuple[Timing, Timing]:
    """The whole process, and the training alone."""
    objective = "" if work.method == "lm" else "output = 'softmax'\nloss = 'cross-entropy'"
    own = (
        f"learning_rate = {work.rate}\nbatch = {work.batch or 10**9}"
        if work.method == "adam"
        else "min_grad = 0"
    )
    study = folder / "study.toml"
    study.write_text(
        f"algorithms = ['{work.method}']\niterations = {work.steps}\nruns = {work.runs}\ndevice = 'cpu'\n"
        f"[algorithm.{work.method}]\n{own}\n[[problem]]\ndata = 'table.csv'\ntask = 'classification'\n"
        f"hidden = {work.hidden}\nactivation = '{work.activation}'\ntest = 0\n{objective}\n"
    )
    with tempfile.TemporaryDirectory() as out:
        start = time.perf_counter()
        execute([program, "run", study, "--out", out])
        seconds = time.perf_counter() - start
        with Path(out, "runs.csv").open() as file:
            runs = list(csv.DictReader(file))
    steps = sum(int(run["jacobians" if work.method == "lm" else "epochs"]) for run in runs)
    whole = Timing(seconds, steps, median(float(run["best"]) for run in runs))
    return whole, whole._replace(seconds=sum(float(run["seconds"]) for run in runs))


def compare(program: Path, work: Workload, kind: tuple[str, ...], rounds: int, folder: Path) -> list[str]:
    peer = min(kind, key=lambda each: time_peer(each, work, folder).pace) if len(kind) > 1 else kind[0]
    turns = [
        (time_peer(peer, work, folder), *sorted(time_swarmfit(program, work, folder) for _ in range(3))[1])
        for _ in range(rounds)
    ]
    theirs, whole, training = (sorted(column)[rounds // 2] for column in zip(*turns, strict=True))
    ratios = [f"{median(turn[0].pace / turn[k].pace for turn in turns):.1f}x" for k in (1, 2)]
    return [peer, str(theirs), str(whole), f"{training.seconds:.3g} s", *ratios]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--only", nargs="+", choices=WORKLOADS, default=list(WORKLOADS))
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()

    header = [
        "Workload",
        "Peer",
        "Its time",
        "swarmfit's process",
        "Its training",
        "Ratio, process",
        "Ratio, training",
    ]
    print_row(header)
    print_row(["---"] * len(header))
    for name in args.only:
        work = WORKLOADS[name]
        with tempfile.TemporaryDirectory() as folder:
            table = make_table(work.table)
            np.save(Path(folder, "table.npy"), table)
            np.savetxt(Path(folder, "table.csv"), table, fmt="%.6g", delimiter=",")
            for kind in work.peers:
                print_row([name, *compare(args.build / "swarmfit", work, kind, args.rounds, Path(folder))])


if __name__ == "__main__":
    main()
