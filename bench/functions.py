"""Times swarmfit's whole process on benchmark functions against JAX and minionpy, and prints Markdown."""

import argparse
import json
import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from minion_peer import DATA
from swarms import BENCH, execute, print_row, time_peer

CONFIGS = BENCH.parent / "configs"


class Workload(NamedTuple):
    algorithm: str
    dim: int
    agents: int
    iterations: int
    runs: int


WORKLOADS = {
    "function": Workload("gwo", 30, 40, 500, 30),
    "function-pso": Workload("pso", 30, 40, 500, 30),
    # Shapes that the code was not tuned on.
    "plane": Workload("pso", 2, 20, 1000, 200),
    "odd": Workload("gwo", 11, 27, 700, 50),
    "long": Workload("gwo", 1000, 50, 300, 2),
}


def time_study(program: Path, study: Path, flags: list[str], cores: int = 1, repeats: int = 7) -> float:
    def once() -> float:
        with tempfile.TemporaryDirectory() as out:
            start = time.perf_counter()
            execute([program, "run", study, "--device=cpu", "--out", out, *flags], cores)
            return time.perf_counter() - start

    return median(once() for _ in range(repeats))


def against_jax(program: Path, work: Workload, rounds: int) -> list[str]:
    sizes = [f"--{key}={getattr(work, key)}" for key in ("dim", "agents", "iterations", "runs")]
    jax: list[object] = [sys.executable, BENCH / "jax_peer.py", "function", work.algorithm, *sizes]
    best = json.loads(execute([*jax, "--tune", "--repeats=1", "--prng=hash"]).stdout)
    flags = ["--function=rastrigin", f"--algorithms={work.algorithm}", *sizes]
    turns = [
        (
            time_peer([*jax, f"--batching={best['batching']}"]).seconds,
            time_study(program, CONFIGS / "levy-gwo.toml", flags),
        )
        for _ in range(rounds)
    ]
    ratios = [theirs / ours for theirs, ours in turns]
    return [
        f"D = {work.dim}, {work.algorithm}, {work.agents} x {work.iterations} x {work.runs}",
        *(f"{median(column):.3g} s" for column in zip(*turns, strict=True)),
        f"**{median(ratios):.1f}x** ({min(ratios):.1f} to {max(ratios):.1f})",
    ]


def against_minion(program: Path) -> str:
    """Ours is a random search, so it also draws the points."""
    points = 1_000_000
    theirs = json.loads(execute([sys.executable, BENCH / "minion_peer.py"]).stdout)
    flags = ["--algorithms=random", "--runs=1", f"--evaluations={points}"]
    study = CONFIGS / "eker/table6.toml"
    ours = {
        k: time_study(program, study, [*flags, f"--function=cec2017/F{k}"], repeats=3) / points
        for k in theirs
    }
    worst = min(theirs, key=lambda k: theirs[k] / ours[k])
    return (
        f"CEC2017 at D = 30, a point: minionpy {1e9 * mean(theirs.values()):.0f} ns, "
        f"swarmfit {1e9 * mean(ours.values()):.0f} ns, {sum(theirs.values()) / sum(ours.values()):.1f}x; "
        f"the least is {theirs[worst] / ours[worst]:.1f}x, on F{worst}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--only", nargs="+", choices=[*WORKLOADS, "cec2017"], default=[*WORKLOADS, "cec2017"])
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    program = args.build / "swarmfit"

    print_row(["Workload", "Shape", "JAX", "swarmfit", "Ratio"])
    print_row(["---"] * 5)
    for name in filter(WORKLOADS.__contains__, args.only):
        print_row([name, *against_jax(program, WORKLOADS[name], args.rounds)])
    if "cec2017" not in args.only:
        return
    with tempfile.TemporaryDirectory() as data:
        os.environ["SWARMFIT_DATA"] = data
        execute([program, "fetch", "cec2017", "--from", DATA])
        print(f"\n{against_minion(program)}")
        print(execute([sys.executable, BENCH / "minion_peer.py", "--check", program]).stdout, end="")
        tables = [
            time_study(program, CONFIGS / f"eker/table{k}.toml", [], cores=2, repeats=1) for k in (5, 6)
        ]
        print(f"Tables 5 and 6 on two cores: {sum(tables):.1f} s")


if __name__ == "__main__":
    main()
