"""Compares `train`'s defaults with scikit-learn's MLP, and our reader with pandas'. Prints Markdown.

Both learners get the same folds. Ours gets each as a CSV file, through `train` and `predict`.
"""

import argparse
import io
import json
import sys
import tempfile
import time
import warnings
from pathlib import Path
from statistics import mean, median
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.compose import ColumnTransformer, TransformedTargetRegressor
from sklearn.impute import SimpleImputer
from sklearn.metrics import r2_score
from sklearn.model_selection import RepeatedKFold, RepeatedStratifiedKFold
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from swarms import BENCH, execute, print_row
from threadpoolctl import threadpool_limits

FOLDS = 5
BUILT_IN = BENCH.parent / "src/data/tables"


class Table(NamedTuple):
    file: str  # in --tables, or built in
    target: int
    classes: bool = True
    options: dict[str, Any] | None = None  # of read_csv
    dropped: tuple[int, ...] = ()


BARE: dict[str, Any] = {"header": None, "na_values": "?"}
ALIGNED = {**BARE, "sep": r"\s+"}
TABLES = {
    "sonar": Table("sonar.csv", -1, options=BARE),
    "seeds": Table("seeds_dataset.txt", -1, options=ALIGNED),
    "wine": Table("wine.csv", -1),
    "red wine": Table("winequality-red.csv", -1, options={"sep": ";"}),
    "breast cancer": Table("breast-cancer.csv", -1),
    "concrete": Table("Concrete_Data.csv", -1, False, {"sep": ";", "decimal": ","}),
    "auto mpg": Table("auto-mpg.data", 0, False, ALIGNED, (8,)),
    "ionosphere": Table("ionosphere.csv", -1, options=BARE),
    "digits": Table("digits.csv", -1),
    "abalone": Table("abalone.csv", -1, False, BARE),
    "iris": Table("iris.csv", -1),
    "Wisconsin": Table("breast-cancer-wisconsin.data", -1, options=BARE, dropped=(0,)),
    "energy": Table("ENB2012_data.csv", 8, False, BARE, (9,)),
}


def load(file: Path, table: Table) -> pd.DataFrame:
    frame = pd.read_csv(file, **(table.options or {}))
    target = frame.columns[table.target]
    inputs = frame.drop(columns=[target, *frame.columns[list(table.dropped)]])
    inputs.columns = [f"x{k}" for k in range(inputs.shape[1])]
    return inputs.assign(target=frame[target].map("c{}".format) if table.classes else frame[target])


def by_sklearn(train: pd.DataFrame, test: pd.DataFrame, classes: bool, seed: int) -> tuple[pd.Series, float]:
    inputs = train.drop(columns="target")
    numbers = list(inputs.select_dtypes("number"))
    coding = ColumnTransformer(
        [("numbers", make_pipeline(SimpleImputer(), StandardScaler()), numbers)],
        remainder=OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    # Without scaled targets, its 200 epochs end far from the answer.
    network = (
        MLPClassifier(random_state=seed)
        if classes
        else TransformedTargetRegressor(MLPRegressor(random_state=seed), transformer=StandardScaler())
    )
    start = time.perf_counter()
    found = make_pipeline(coding, network).fit(inputs, train.target).predict(test.drop(columns="target"))
    return pd.Series(found), time.perf_counter() - start


def by_swarmfit(
    program: Path, train: pd.DataFrame, test: pd.DataFrame, classes: bool, seed: int
) -> tuple[pd.Series, float]:
    with tempfile.TemporaryDirectory() as folder:
        train.to_csv(f"{folder}/train.csv", index=False)
        test.to_csv(f"{folder}/test.csv", index=False)
        flags = ["--test=0", f"--seed={seed}", f"--task={'classification' if classes else 'regression'}"]
        start = time.perf_counter()
        execute([program, "train", f"{folder}/train.csv", "--out", f"{folder}/model", *flags])
        text = execute([program, "predict", f"{folder}/model", f"{folder}/test.csv"]).stdout
        seconds = time.perf_counter() - start
    return pd.read_csv(io.StringIO(text)).prediction, seconds


def compare(program: Path, frame: pd.DataFrame, classes: bool, repeats: int) -> tuple[float, list[str]]:
    splitter = (RepeatedStratifiedKFold if classes else RepeatedKFold)(
        n_splits=FOLDS, n_repeats=repeats, random_state=0
    )
    errors, seconds = [], []
    for seed, (rows, held_out) in enumerate(splitter.split(frame, frame.target)):
        train, test = frame.iloc[rows], frame.iloc[held_out]
        fits = [by_sklearn(train, test, classes, seed), by_swarmfit(program, train, test, classes, seed)]
        truth = test.target.to_numpy()
        errors.append(
            [np.mean(truth != found) if classes else 1 - r2_score(truth, found) for found, _ in fits]
        )
        seconds.append([each for _, each in fits])
    theirs, ours = np.mean(errors, 0)
    # Nadeau and Bengio's t, which allows for the overlap of the folds.
    gaps = np.diff(errors).ravel()
    t = gaps.mean() / np.sqrt(gaps.var(ddof=1) * (1 / len(gaps) + 1 / (FOLDS - 1)) + 1e-300)
    times = [f"{each:.2f} s" for each in np.mean(seconds, 0)]
    return ours / theirs, [
        f"{theirs:.4f}",
        f"{ours:.4f}",
        f"{ours / theirs:.2f}",
        f"{stats.t.sf(t, len(gaps) - 1):.2f}",
        *times,
    ]


def time_reading(program: Path, rows: int, digits: int, folder: Path) -> list[str]:
    file = folder / "large.csv"
    block = io.StringIO()
    np.savetxt(block, np.random.default_rng(1).normal(size=(10_000, 20)), fmt=f"%.{digits}g", delimiter=",")
    with file.open("w") as out:
        out.write(",".join(f"x{k}" for k in range(20)) + "\n")
        out.writelines([block.getvalue()] * (rows // 10_000))
    peer = "import pandas, sys, timeit; print(timeit.timeit(lambda: pandas.read_csv(sys.argv[1]), number=1))"
    turns = []
    for _ in range(3):
        start = time.perf_counter()
        done = execute(["/usr/bin/time", "-f", "%M", program, "inspect", file, "--json"])
        turns.append((time.perf_counter() - start, float(execute([sys.executable, "-c", peer, file]).stdout)))
    assert json.loads(done.stdout)["rows"] == rows
    ours, theirs = (median(column) for column in zip(*turns, strict=True))
    memory = 1024 * int(done.stderr.split()[-1]) / (4 * 20 * rows)
    return [
        f"{rows:,}",
        str(digits),
        f"{theirs:.2f} s",
        f"{ours:.2f} s",
        f"{theirs / ours:.1f}x",
        f"{memory:.1f}x",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument(
        "--tables", type=Path, default=BUILT_IN, help="a folder with the UCI files named in TABLES"
    )
    parser.add_argument("--only", nargs="+", choices=[*TABLES, "reading"], default=[*TABLES, "reading"])
    parser.add_argument("--more", type=Path, nargs="+", default=[], help="CSV files with a column 'target'")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    program = args.build / "swarmfit"
    warnings.simplefilter("ignore")
    threadpool_limits(1)

    print_row(["Table", "scikit-learn's error", "Ours", "Ratio", "One-sided p", "Its time", "Ours"])
    print_row(["---"] * 7)
    frames = {}
    for name in filter(TABLES.__contains__, args.only):
        table = TABLES[name]
        file = (BUILT_IN if (BUILT_IN / table.file).exists() else args.tables) / table.file
        if file.exists():
            frames[name] = load(file, table)
    ratios = []
    for name, frame in (frames | {file.stem: pd.read_csv(file) for file in args.more}).items():
        ratio, cells = compare(program, frame, not pd.api.types.is_numeric_dtype(frame.target), args.repeats)
        ratios.append(ratio)
        print_row([name, *cells])
    if ratios:
        print(f"\nMean ratio: {mean(ratios):.2f}\n")
    print(execute([sys.executable, BENCH / "onnx_check.py", program]).stdout)
    if "reading" not in args.only:
        return
    print_row(
        ["Rows of 20 columns", "Digits", "pandas", "swarmfit", "Ratio", "Memory over the float32 matrix"]
    )
    print_row(["---"] * 6)
    for rows, digits in [(100_000, 6), (1_000_000, 6), (1_000_000, 17)]:
        with tempfile.TemporaryDirectory() as folder:
            print_row(time_reading(program, rows, digits, Path(folder)))


if __name__ == "__main__":
    main()
