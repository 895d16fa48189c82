"""Times swarmfit's whole process against its peers' steady state, and prints Markdown tables.

The machine's speed drifts, so swarmfit and JAX take turns, and a ratio is the median over those rounds.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np
from jax_peer import load

BENCH = Path(__file__).parent
CORES = sorted(os.sched_getaffinity(0))


class Workload(NamedTuple):
    table: str  # as jax_peer.py names it
    algorithm: str
    hidden: int
    agents: int
    iterations: int
    runs: int
    slow_peers: bool = False
    trial_cut: int = 2  # JAX is tuned on a run this many times shorter


WORKLOADS = {
    "iris-gwo": Workload("load_iris", "gwo", 9, 40, 500, 30, slow_peers=True),
    "iris-pso": Workload("load_iris", "pso", 9, 40, 500, 30, slow_peers=True),
    "wide": Workload("load_digits", "pso", 32, 128, 50, 1, slow_peers=True),
    # Shapes that the code was not tuned on.
    "wine": Workload("load_wine", "gwo", 7, 25, 400, 20),
    "cancer": Workload("load_breast_cancer", "pso", 13, 50, 200, 10),
    "tiny": Workload("20x2x2", "pso", 3, 20, 1000, 200),
    "tall": Workload("50000x11x4", "gwo", 17, 30, 30, 1, trial_cut=30),
    "broad": Workload("1000x300x5", "pso", 50, 32, 60, 1),
}


class Timing(NamedTuple):
    seconds: float
    loss: float

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s ({self.loss:.3g})"


def execute(command: list[object], cores: int = 1) -> subprocess.CompletedProcess[str]:
    pinned = ["taskset", "-c", ",".join(map(str, CORES[-cores:])), *map(str, command)]
    done = subprocess.run(pinned, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(pinned)} failed:\n{done.stderr}")
    return done


def time_peer(command: list[object]) -> Timing:
    result = json.loads(execute(command).stdout)
    return Timing(result["steady_s"], result["median_final_loss"])


def tuned_jax(work: Workload, sizes: dict[str, int], inputs: int) -> list[object]:
    """The command of JAX's fastest layout and sigmoid, which differ tenfold on some shapes."""
    # The name "iris" lets it try unrolling the network, which only a small one can afford.
    name = "iris" if inputs * work.hidden < 100 else "wide"
    command: list[object] = [
        sys.executable,
        BENCH / "jax_peer.py",
        name,
        work.algorithm,
        "--table",
        work.table,
    ]
    command += ["--prng=hash", "--batching=map", *(f"--{key}={value}" for key, value in sizes.items())]
    trial = execute(
        [*command, "--tune", "--repeats=2", f"--iterations={max(1, work.iterations // work.trial_cut)}"]
    )
    best = json.loads(trial.stdout)
    return [*command, f"--layout={best['layout']}", f"--sigmoid={best['sigmoid']}"]


def time_swarmfit(program: Path, work: Workload, table: Path, cores: int) -> Timing:
    study = table.with_suffix(".toml")
    study.write_text(
        f"algorithms = ['{work.algorithm}']\nagents = {work.agents}\niterations = {work.iterations}\n"
        f"runs = {work.runs}\ndevice = 'cpu'\n[[problem]]\ndata = '{table.name}'\ntask = 'classification'\n"
        f"hidden = [{work.hidden}]\ntest = 0\n"
    )
    with tempfile.TemporaryDirectory() as out:
        start = time.perf_counter()
        execute([program, "run", study, "--out", out], cores)
        seconds = time.perf_counter() - start
        with Path(out, "runs.csv").open() as runs:
            return Timing(seconds, median(float(run["best"]) for run in csv.DictReader(runs)))


def compare(build: Path, work: Workload, rounds: int, slow_peers: bool, folder: Path) -> list[str]:
    inputs, targets = load(work.table)
    table = folder / "table.csv"
    np.savetxt(table, np.column_stack([inputs, targets.argmax(1)]), fmt="%.6g", delimiter=",")
    sizes = {name: getattr(work, name) for name in ("hidden", "agents", "iterations", "runs")}
    jax = tuned_jax(work, sizes, inputs.shape[1])

    def ours(cores: int) -> Timing:
        return sorted(time_swarmfit(build / "swarmfit", work, table, cores) for _ in range(7))[3]

    turns = [(time_peer(jax), ours(1), ours(2)) for _ in range(rounds)]
    peer, one, two = (sorted(column)[rounds // 2] for column in zip(*turns, strict=True))
    ratios = [turn[0].seconds / turn[1].seconds for turn in turns]
    scaling = median(turn[1].seconds / turn[2].seconds for turn in turns)

    others = ["", ""]
    if slow_peers and work.slow_peers:
        arguments = [table, work.algorithm, *sizes.values()]
        others[0] = str(time_peer([build / "peers/mealpy/bin/python", BENCH / "mealpy_peer.py", *arguments]))
        others[1] = str(time_peer([build / "peers/pagmo_peer", *arguments]))
    shape = f"{len(inputs)} rows, {inputs.shape[1]}-{work.hidden}-{targets.shape[1]}"
    return [
        f"{shape}, {work.algorithm}, {work.agents} x {work.iterations} x {work.runs}",
        *others,
        str(peer),
        str(one),
        f"**{median(ratios):.2f}x** ({min(ratios):.2f} to {max(ratios):.2f})",
        f"{two.seconds:.3g} s, {scaling:.2f}x",
    ]


def footprint(program: Path, *flags: object) -> str:
    with tempfile.TemporaryDirectory() as out:
        command = [
            program,
            "run",
            BENCH.parent / "configs/iris.toml",
            "--device",
            "cpu",
            "--out",
            out,
            *flags,
        ]
        seconds, kilobytes = execute(["/usr/bin/time", "-f", "%e %M", *command], cores=2).stderr.split()[-2:]
    return f"{seconds} s, {int(kilobytes) / 1000:.1f} MB"


def startup(program: Path) -> float:
    start = time.perf_counter()
    subprocess.run([program, "list"], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def print_row(cells: list[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--only", nargs="+", choices=WORKLOADS, default=list(WORKLOADS))
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--quick", action="store_true", help="leave out mealpy and pagmo")
    args = parser.parse_args()
    program = args.build / "swarmfit"

    print(execute([program, "--version"]).stdout)
    header = ["Workload", "Shape", "mealpy", "pagmo", "JAX", "swarmfit", "Against JAX", "Two cores"]
    print_row(header)
    print_row(["---"] * len(header))
    for name in args.only:
        with tempfile.TemporaryDirectory() as folder:
            print_row(
                [name, *compare(args.build, WORKLOADS[name], args.rounds, not args.quick, Path(folder))]
            )

    print(f"\nswarmfit list: {1000 * median(startup(program) for _ in range(21)):.1f} ms")
    print(f"configs/iris.toml on two cores: {footprint(program)}")
    print(f"The same with 10,000 iterations: {footprint(program, '--iterations', 10000)}")


if __name__ == "__main__":
    main()
