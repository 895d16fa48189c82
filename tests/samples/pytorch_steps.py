"""Records a few full-batch float64 steps of PyTorch's optimisers in pytorch-steps.json, beside this file."""

import json
from itertools import pairwise
from pathlib import Path
from typing import Any

import torch
from torch import nn

ROWS, EPOCHS = 6, 5
LAYERS = {
    "logsig": nn.Sigmoid(),
    "tanh": nn.Tanh(),
    "relu": nn.ReLU(),
    "linear": nn.Identity(),
    "softmax": nn.Softmax(dim=1),
}
SGD = {"learning_rate": 0.125, "momentum": 0.9}
ADAM = {"learning_rate": 0.01, "momentum": 0.9, "decay": 0.999, "epsilon": 1e-8}
RMSPROP = {"learning_rate": 0.01, "decay": 0.99, "epsilon": 1e-8}
KEYS = ("name", "method", "widths", "activation", "output", "loss", "l2", "parameters")
CASES = [
    ("sgd_momentum", "sgd", [3, 4, 2], "logsig", "logsig", "mse", 0, SGD),
    ("adam", "adam", [3, 4, 3, 2], "tanh", "linear", "mse", 0, ADAM),
    ("rmsprop", "rmsprop", [3, 4, 2], "relu", "logsig", "mse", 0, RMSPROP),
    ("batch_norm", "sgd", [3, 4, 3, 2], "tanh", "linear", "mse", 0, SGD | {"batch_norm": 1}),
    ("softmax_weight_decay", "adam", [3, 4, 3], "relu", "softmax", "cross-entropy", 0.125, ADAM),
]


def exact(*shape: int) -> torch.Tensor:
    """Multiples of 1/64, which float32 holds exactly."""
    return torch.randint(-64, 65, shape) / 64


def optimiser(method: str, groups: list[dict[str, Any]], p: dict[str, float]) -> torch.optim.Optimizer:
    if method == "sgd":
        return torch.optim.SGD(groups, p["learning_rate"], momentum=p["momentum"])
    if method == "adam":
        return torch.optim.Adam(groups, p["learning_rate"], (p["momentum"], p["decay"]), p["epsilon"])
    return torch.optim.RMSprop(groups, p["learning_rate"], alpha=p["decay"], eps=p["epsilon"])


def flat(dense: list[nn.Linear], biased: list[nn.Module]) -> list[float]:
    return torch.cat([layer.weight.flatten() for layer in dense] + [layer.bias for layer in biased]).tolist()


def record(case: dict[str, Any]) -> dict[str, Any]:
    widths = case["widths"]
    inputs = exact(ROWS, widths[0])
    targets = torch.eye(widths[-1])[torch.arange(ROWS) % widths[-1]]
    dense = [nn.Linear(fan_in, fan_out) for fan_in, fan_out in pairwise(widths)]
    norms = [nn.BatchNorm1d(units) for units in widths[1:-1] if case["parameters"].get("batch_norm")]
    biased = norms + dense[len(norms) :]
    model = nn.Sequential()
    for number, layer in enumerate(dense):
        layer.weight.data = exact(*layer.weight.shape)
        biased[number].bias.data = exact(layer.out_features)
        model.append(layer)
        if number < len(norms):
            layer.bias = None
            model.append(norms[number])
        if layer is not dense[-1]:
            model.append(LAYERS[case["activation"]])
    start = flat(dense, biased)

    decayed = {"params": [layer.weight for layer in dense], "weight_decay": case["l2"]}
    others = {"params": [layer.bias for layer in biased] + [norm.weight for norm in norms]}
    steps = optimiser(case["method"], [decayed, others], case["parameters"])
    for _ in range(EPOCHS):
        steps.zero_grad()
        if case["loss"] == "cross-entropy":
            nn.functional.cross_entropy(model(inputs), targets).backward()
        else:
            nn.functional.mse_loss(LAYERS[case["output"]](model(inputs)), targets).backward()
        steps.step()

    model.eval()
    for number, norm in enumerate(norms):
        dense[number] = nn.utils.fuse_linear_bn_eval(dense[number], norm)
    rows = {"inputs": inputs.tolist(), "targets": targets.tolist()}
    return case | {"epochs": EPOCHS} | rows | {"start": start, "weights": flat(dense, dense)}


if __name__ == "__main__":
    torch.set_default_dtype(torch.float64)
    torch.manual_seed(1)
    cases = ",\n".join(json.dumps(record(dict(zip(KEYS, case, strict=True)))) for case in CASES)
    text = f'{{"torch": "{torch.__version__}", "cases": [\n{cases}\n]}}\n'
    Path(__file__).with_name("pytorch-steps.json").write_text(text)
