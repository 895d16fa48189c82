"""Measures what saving costs, and the memory and `status` time of 100,000 short runs. Prints Markdown."""

import argparse
import re
import resource
import subprocess
import tempfile
import time
from pathlib import Path

IRIS = Path(__file__).parent.parent / "configs" / "iris.toml"
SAVING_CALLS = "write,fsync,fdatasync,openat,close,rename,link,unlink,mkdir"


def seconds_of(*words: object) -> float:
    start = time.perf_counter()
    subprocess.run([str(word) for word in words], check=True, capture_output=True)
    return time.perf_counter() - start


def many_runs(program: Path, folder: Path) -> None:
    out = folder / "many"
    flags = ["--device=cpu", "--runs=20000", "--agents=8", "--iterations=60"]
    seconds = seconds_of(program, "run", IRIS, "--out", out, *flags)
    # This is the first child, so the peak is its own.
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6
    print(f"| 100,000 short runs | {seconds:.1f} s, {megabytes:.0f} MB |")
    print(f"| `status` on them | {seconds_of(program, 'status', out):.2f} s |")
    (out / "runs.csv").unlink()
    print(f"| `status` when it has to merge them | {seconds_of(program, 'status', out):.2f} s |")


def saving(program: Path, folder: Path, seconds: float, runs: int) -> None:
    """Sums the time that any thread spends in calls that save, the merge included."""
    flags = ["--device=cpu", "--algorithms=pso", "--hidden=256", f"--runs={runs}"]
    probe = 200_000 // runs
    pace = seconds_of(
        program, "run", IRIS, "--out", folder / f"probe-{runs}", *flags, f"--iterations={probe}"
    )
    flags.append(f"--iterations={round(probe * seconds / pace)}")
    trace = folder / "trace"
    strace = ["strace", "-f", "--seccomp-bpf", "-T", "-s0", "-e", f"trace={SAVING_CALLS}", "-o", trace]
    total = seconds_of(*strace, program, "run", IRIS, "--out", folder / f"long-{runs}", *flags)
    calls = trace.read_text()
    spent = sum(float(each) for each in re.findall(r"<(\d+\.\d+)>$", calls, re.MULTILINE))
    share = f"{spent:.2f} s of {total:.0f} s, or {100 * spent / total:.3f}%"
    print(f"| Saving, in a study of {runs} runs | {share}, with {calls.count('sync(')} syncs |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--seconds", type=float, default=600, help="of each long study; 0 for none")
    parser.add_argument("--runs", type=int, nargs="+", default=[2, 1000], help="of each long study")
    arguments = parser.parse_args()
    program = arguments.build.resolve() / "swarmfit"
    print("| Measure | Result |\n|---|--:|")
    # Beside the build, since the system's temporary folder may be in memory.
    with tempfile.TemporaryDirectory(dir=arguments.build) as folder:
        many_runs(program, Path(folder))
        for runs in arguments.runs if arguments.seconds > 0 else []:
            saving(program, Path(folder), arguments.seconds, runs)


if __name__ == "__main__":
    main()
