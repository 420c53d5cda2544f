"""How long the cluster's state takes to arrive."""

import json
import statistics
import subprocess
import time

from figures import BUILD, CLOISTER, Bench, cost_of, report
from servers import Display, make_home

PLAIN_LINE = "scontrol -a -d -o show node; scontrol -a -o show partition; squeue -a"


def plain_ssh(host: str, home: dict[str, str]) -> float:
    return cost_of(["ssh", "-F", home["HOME"] + "/.ssh/config", host, PLAIN_LINE], home).milliseconds


def checked_status(bench: Bench, parts: str, home: dict[str, str]) -> list[str]:
    """The command, once it has been seen to give the whole cluster."""
    command = [CLOISTER, "status", "near", "--only", parts, "--all-users", "--json"]
    answer = json.loads(subprocess.run(command, env=home, check=True, stdout=subprocess.PIPE).stdout)
    found = {"problems": len(answer["problems"])}
    found |= {part: len({item[key] for item in answer[part]})
              for part, key in (("nodes", "name"), ("jobs", "id")) if part in parts}
    expected = {"problems": 0, "nodes": bench.slurm.nodes, "jobs": bench.slurm.jobs}
    if not found.items() <= expected.items():
        raise RuntimeError(f"status gave {found} of {expected}: {answer['problems']}")
    return command


def status(bench: Bench) -> None:
    bench.grow_to_usual_size()
    home = make_home(bench.link)
    command = checked_status(bench, "nodes,partitions,jobs", home)
    ours, theirs = bench.medians(lambda: cost_of(command, home).milliseconds, lambda: plain_ssh("near", home))
    report("status --json, login included", ours, theirs, "ms", "the ssh line", 1)


class Refresher:
    """A window on an open connection."""

    def __init__(self, bench: Bench, site: str, page: str, display: Display) -> None:
        self.commands: list[str] = []
        self._slurm = bench.slurm
        self._window = subprocess.Popen([BUILD / "tests/RefreshBenchmark", site, page], stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE, text=True,
                                        env=make_home(bench.link) | display.environment)

    def refresh(self) -> float:
        self._slurm.change_something()
        print(file=self._window.stdin, flush=True)
        seconds, *self.commands = self._window.stdout.readline().rstrip("\n").split("\t")
        return float(seconds) * 1000

    def on_server(self, joiner: str) -> float:
        """The last refresh's commands, with their output thrown away."""
        script = "".join(f"({command}){joiner}" for command in self.commands) + "wait"
        start = time.perf_counter()
        subprocess.run(["bash", "-c", script], user="ada", group="ada", check=True, stdout=subprocess.DEVNULL)
        return (time.perf_counter() - start) * 1000

    def __enter__(self) -> "Refresher":
        return self

    def __exit__(self, *_: object) -> None:
        self._window.communicate()


def refresh(bench: Bench) -> None:
    bench.grow_to_usual_size()
    for page in ("nodes", "jobs"):
        with Display() as display, Refresher(bench, "near", page, display) as window:
            ours, in_turn, together = bench.medians(window.refresh, lambda: window.on_server(";"),
                                                    lambda: window.on_server("&"))
        report(f"refresh until painted, {page} page", ours, in_turn, "ms", "its commands, in turn", 1.2)
        report("", ours, together, "ms", "its commands, side by side", 1.2)


def slow_link(bench: Bench) -> None:
    bench.grow_to_usual_size()
    home = make_home(bench.link)
    with Display() as display, Refresher(bench, "far", "nodes", display) as window:
        ours = bench.medians(window.refresh)[0]
        start = bench.link.bytes_carried
        window.refresh()
        middle = bench.link.bytes_carried
    # The link's pace decides this one, so it hardly varies.
    theirs = statistics.median(plain_ssh("far", home) for _ in range(3))
    report("refresh at 100 ms and 10 Mbit/s", ours, theirs, "ms", "the ssh line", 1 / 5)
    report("", (middle - start) / 1000, (bench.link.bytes_carried - middle) / 3000, "kB", "the ssh line", None)


def busy(bench: Bench) -> None:
    """It changes the cluster for good, so it comes last."""
    bench.grow_to_usual_size()
    bench.slurm.make_busy()
    print(f"With {bench.slurm.started_jobs():,} more jobs, which all differ and hold the nodes:", flush=True)
    status(bench)
    refresh(bench)


class Growth:
    """The cost of one part of `status` at two sizes, which are measured minutes apart since the cluster only grows."""

    def __init__(self, bench: Bench, part: str) -> None:
        self._bench = bench
        self._part = part
        self._count, self._time, self._memory = self._measure()

    def _measure(self) -> tuple[int, float, float]:
        home = make_home(self._bench.link)
        command = checked_status(self._bench, self._part, home)
        costs = [cost_of(command, home) for _ in range(self._bench.rounds)]
        return (getattr(self._bench.slurm, self._part), statistics.median(cost.milliseconds for cost in costs),
                statistics.median(cost.megabytes for cost in costs))

    def finish(self) -> None:
        count, milliseconds, megabytes = self._measure()
        before = f"{self._count:,} {self._part}"
        report(f"status with {count:,} {self._part}", milliseconds, self._time, "ms", before, 10)
        report("", megabytes, self._memory, "MB", before, 10)
