"""Uploads and downloads beside scp and rsync. Each time includes the login, and each copy is checked."""

import os
import random
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from figures import CLOISTER, Bench, Cost, cost_of, report
from servers import SlowLink, make_home

SOURCE = Path("/tmp/transfer/source")
DESTINATION = Path("/tmp/transfer/destination")


class Race:
    """Cloister and one peer, copying SOURCE into DESTINATION."""

    def __init__(self, bench: Bench, peer: str, round_trip: float, is_upload: bool) -> None:
        self._bench = bench
        self._peer = peer
        self._home = make_home(SlowLink(round_trip, 10e9 / 8))
        self._costs: list[Cost] = []
        host = "far" if round_trip else "near"
        config = self._home["HOME"] + "/.ssh/config"
        ends = [str(SOURCE), f"{host}:{DESTINATION}"] if is_upload else [f"{host}:{SOURCE}", str(DESTINATION)]
        self._ours = [CLOISTER, "upload" if is_upload else "download", host, str(SOURCE), str(DESTINATION), "--replace"]
        self._theirs = ["scp", "-F", config, *ends] if peer == "scp" else ["rsync", "-a", "-e", f"ssh -F {config}", *ends]
        self._suffix = f" {'up' if is_upload else 'down'}, " + (f"{round_trip * 1000:.0f} ms" if round_trip else "no delay")

    def run(self, what: str, prepare: Callable[[], None], target: float) -> None:
        def timed(command: list[str]) -> float:
            prepare()
            cost = cost_of(command, self._home)
            subprocess.run(["diff", "-rq", SOURCE, DESTINATION / SOURCE.name], check=True)
            if command is self._ours:
                self._costs.append(cost)
            return cost.milliseconds

        ours, theirs = self._bench.medians(lambda: timed(self._ours), lambda: timed(self._theirs), rounds=3)
        report(what + self._suffix, ours, theirs, "ms", self._peer, target)

    def report_memory(self) -> None:
        report("", max(cost.megabytes for cost in self._costs), 200, "MB", "the limit", 1)


def remove_all() -> None:
    shutil.rmtree(SOURCE.parent, ignore_errors=True)


def empty_destination() -> None:
    shutil.rmtree(DESTINATION, ignore_errors=True)
    DESTINATION.mkdir(parents=True)
    shutil.chown(DESTINATION, "ada")


def make_small_files(count: int) -> list[Path]:
    """Of 1 to 8 kB that cannot be compressed, a hundred to a folder."""
    remove_all()
    sizes = random.Random(1)
    paths = [SOURCE / f"class{number // 100}" / f"image{number}.jpg" for number in range(count)]
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(os.urandom(sizes.randint(1000, 8000)))
    return paths


def large_file(bench: Bench) -> None:
    for megabytes, round_trip, is_upload in ((200, 0.05, True), (200, 0.05, False), (300, 0, True), (300, 0, False)):
        remove_all()
        empty_destination()
        # Not in this process, whose peak memory would be counted as Cloister's.
        size = megabytes * (100_000 if bench.quick else 1_000_000)
        subprocess.run(f"head -c {size} /dev/urandom >{SOURCE}", shell=True, check=True)
        Race(bench, "scp", round_trip, is_upload).run(f"{megabytes} MB", empty_destination, 1.1)
    remove_all()


def small_files(bench: Bench) -> None:
    make_small_files(200)
    for is_upload in (True, False):
        Race(bench, "rsync", 0.05, is_upload).run("200 small files", empty_destination, 1.5)
    remove_all()


def many_files(bench: Bench) -> None:
    paths = make_small_files(10_000 if bench.quick else 100_000)

    def change_ten() -> None:
        # rsync would miss a change that kept the size and came within a second.
        for path in paths[::len(paths) // 10]:
            path.write_bytes(os.urandom(path.stat().st_size + 1))

    for round_trip, is_upload in ((0.05, True), (0.05, False), (0, True)):
        race = Race(bench, "rsync", round_trip, is_upload)
        race.run(f"{len(paths):,} small files", empty_destination, 1.5)
        race.run("again with 10 changed", change_ten, 1.5)
        race.report_memory()
    remove_all()
