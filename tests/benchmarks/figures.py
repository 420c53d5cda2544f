"""What every row shares: the programs, the size of the run, and how a ratio is printed."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from servers import Slurm, SlowLink

BUILD = Path(__file__).resolve().parents[2] / "build/benchmark"
CLOISTER = str(BUILD / "bundle/bin/cloister")


@dataclass
class Bench:
    slurm: Slurm
    link: SlowLink
    quick: bool

    @property
    def rounds(self) -> int:
        return 3 if self.quick else 15

    def grow(self, nodes: int, singles: int = 0, arrays: int = 0) -> None:
        scale = 10 if self.quick else 1
        self.slurm.grow(nodes // scale, singles // scale, -(-arrays // scale))

    def grow_to_usual_size(self) -> None:
        self.grow(10_000, 3000, 20)

    def medians(self, *contestants: Callable[[], float], rounds: int | None = None) -> list[float]:
        """They take turns, so that whatever else the machine does falls on all alike. The first round warms up."""
        turns = [[contestant() for contestant in contestants] for _ in range((rounds or self.rounds) + 1)]
        return [statistics.median(results) for results in zip(*turns[1:])]


@dataclass
class Cost:
    milliseconds: float
    megabytes: float


def cost_of(command: Sequence[str], environment: dict[str, str], is_quiet: bool = False) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL if is_quiet else None) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise RuntimeError(f"{' '.join(command)} failed")
    return Cost((time.perf_counter() - start) * 1000, usage.ru_maxrss / 1024)


def report(what: str, figure: float, baseline: float, unit: str, against: str, target: float | None) -> None:
    """The target is the largest ratio that meets it."""
    ratio = figure / baseline
    verdict = "" if target is None else f"{'met' if ratio <= target else 'MISSED'}: at most {target:g}"
    print(f"{what:<44}{figure:>9.1f} {unit:<5}{baseline:>9.1f} {against:<28}{ratio:>7.3f}  {verdict}", flush=True)
