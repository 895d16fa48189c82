"""minionpy's C++ code for CEC2017. Prints JSON: seconds for a point, for each function at D = 30.

With --check SWARMFIT, it compares that program's values with its own instead, at every dimension.
"""

import argparse
import json
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import minionpy
import numpy as np

NUMBERS = [1, *range(3, 31)]
DATA = Path(minionpy.__file__).parent / "cec_input_data/input_data_2017"


def fastest(call: Callable[[], object]) -> float:
    times = []
    for _ in range(9):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def time_suite() -> dict[int, float]:
    points = np.random.default_rng(1).uniform(-100, 100, (2000, 30)).tolist()
    functions = {number: minionpy.CEC2017Functions(number, 30) for number in NUMBERS}

    # A batch with a bad last point is converted but never scored. That time is Python's, and is taken off.
    def convert_only(batch: list[object]) -> None:
        with suppress(TypeError):
            functions[1](batch)

    class Quiet(list[object]):
        def __repr__(self) -> str:
            return ""

    conversion = fastest(partial(convert_only, Quiet([*points, None])))
    return {
        number: (fastest(partial(each, points)) - conversion) / len(points)
        for number, each in functions.items()
    }


def check(program: Path) -> None:
    listed = json.loads(subprocess.run([program, "list", "--json"], capture_output=True, check=True).stdout)
    dims = {each["name"]: each["description"].split("dim ")[1].split(", ") for each in listed["functions"]}
    random = np.random.default_rng(1)
    worst: dict[int, float] = {}
    for number in NUMBERS:
        shift = np.loadtxt(DATA / f"shift_data_{number}.txt", ndmin=2)[0]
        for dim in map(int, dims[f"cec2017/F{number}"]):
            near = shift[:dim] + random.normal(size=(20, dim)) * np.logspace(-9, 1, 20)[:, None]
            points = np.vstack([random.uniform(-100, 100, (30, dim)), near]).tolist()
            text = "\n".join(" ".join(map(repr, point)) for point in points)
            command = [str(program), "eval", f"cec2017/F{number}", f"--dim={dim}"]
            ours = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
            theirs = np.array(minionpy.CEC2017Functions(number, dim)(points))
            worst[dim] = max(worst.get(dim, 0), np.abs(np.array(ours.split(), float) / theirs - 1).max())
    print(
        "Largest relative difference:", ", ".join(f"{worst[dim]:.0e} at D = {dim}" for dim in sorted(worst))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", type=Path, metavar="SWARMFIT")
    args = parser.parse_args()
    if args.check:
        check(args.check)
    else:
        print(json.dumps(time_suite()))


if __name__ == "__main__":
    main()
