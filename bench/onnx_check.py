"""Checks that ONNX Runtime reproduces `swarmfit predict` for every kind of model: onnx_check.py SWARMFIT"""

import io
import itertools
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pandas as pd

KINDS = [
    ("kind", []),
    ("kind", ["--output=logsig", "--activation=tanh"]),
    ("kind", ["--output=linear", "--hidden=0", "--scale=none"]),
    ("kind", ["--coding=labels", "--activation=logsig"]),
    ("cost", []),
    ("cost,size", ["--output=logsig", "--scale=minmax", "--hidden=7,5,3"]),
]


def make_table() -> pd.DataFrame:
    random = np.random.default_rng(1)
    size, depth = random.normal(size=(2, 300)).round(3)
    colour = random.choice(["red", "green", "blue"], 300)
    kind = np.where(size > 0.4, "big", np.where(colour == "red", "red", "other"))
    table = pd.DataFrame({"depth": depth, "colour": colour, "flat": 3, "size": size, "kind": kind})
    table.loc[::7, "depth"] = table.loc[::11, "colour"] = None
    return table.assign(cost=100 + 20 * size + 9 * (colour == "blue"))


def largest_gap(
    program: str, folder: Path, table: pd.DataFrame, target: str, flags: list[str], wide: bool
) -> float:
    def run(*words: object) -> str:
        return subprocess.run([program, *map(str, words)], capture_output=True, text=True, check=True).stdout

    data, model, file = folder / "table.csv", folder / "model", folder / "model.onnx"
    table.to_csv(data, index=False)
    run("train", data, "--target", target, "--out", model, *flags)
    run("export", model, "--onnx", file, *["--float64"] * wide)
    onnx.checker.check_model(file, full_check=True)
    session = onnxruntime.InferenceSession(file)
    facts = {key: json.loads(text) for key, text in session.get_modelmeta().custom_metadata_map.items()}
    places = {
        name: table[name].map({text: k for k, text in enumerate(known)})
        for name, known in facts["categories"].items()
    }
    features = table.assign(**places)[facts["features"]].to_numpy(np.float64 if wide else np.float32)
    found, *shares = session.run(None, {"features": features})
    ours = pd.read_csv(io.StringIO(run("predict", model, data, *["--probabilities"] * len(shares))))
    if not facts["classes"]:
        return float(np.abs(found / ours.to_numpy() - 1).max(where=np.abs(found) > 1, initial=0))
    assert (found == ours.prediction).all()
    return float(np.abs(shares[0] - ours.iloc[:, 1:].to_numpy()).max()) if shares else 0


def main() -> None:
    worst = 0.0
    for (target, flags), wide in itertools.product(KINDS, (False, True)):
        with tempfile.TemporaryDirectory() as folder:
            worst = max(worst, largest_gap(sys.argv[1], Path(folder), make_table(), target, flags, wide))
    print(f"ONNX Runtime {onnxruntime.__version__} is within {worst:.0e} of predict")
    sys.exit(worst > 1e-5)


if __name__ == "__main__":
    main()
