"""Trains a dense network with PyTorch on one thread. bench/mini_batch.cpp says what it prints."""
import sys
import time
from typing import Any

import numpy as np
import torch

RATE = 0.01
WARM_UP_STEPS = 5


def read_rows(path: str, inputs: int) -> tuple[Any, Any]:
    cells = torch.from_numpy(np.fromfile(path, np.float32).reshape(-1, inputs + 1))
    return cells[:, :-1].contiguous(), cells[:, -1].long()


def main() -> None:
    inputs, classes, width, depth, batch, epochs = map(int, sys.argv[3:])
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    rows, targets = read_rows(sys.argv[1], inputs)
    layers = []
    for below in [inputs] + [width] * (depth - 1):
        layers += [torch.nn.Linear(below, width), torch.nn.ReLU(inplace=True)]
    network = torch.nn.Sequential(*layers, torch.nn.Linear(width, classes))
    adam = torch.optim.AdamW(network.parameters(), lr=RATE, fused=True)

    def step(some_rows: Any, their_targets: Any) -> None:
        adam.zero_grad()
        torch.nn.functional.cross_entropy(network(some_rows), their_targets).backward()
        adam.step()

    for _ in range(WARM_UP_STEPS):
        step(rows[:batch], targets[:batch])
    start = time.perf_counter()
    for epoch in range(epochs):
        adam.param_groups[0]["lr"] = RATE * (1 - epoch / epochs)
        order = torch.randperm(len(rows))
        for part in zip(rows[order].split(batch), targets[order].split(batch)):
            step(*part)
    rate = epochs * len(rows) / (time.perf_counter() - start)

    rows, targets = read_rows(sys.argv[2], inputs)
    print(torch.__version__, rate, torch.nn.functional.cross_entropy(network(rows), targets).item())


if __name__ == "__main__":
    main()
