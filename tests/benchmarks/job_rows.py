"""A job's page: searching a long log, and watching a large sweep."""

import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from figures import BUILD, CLOISTER, Bench, cost_of, report
from servers import make_home


@contextmanager
def job_page(home: dict[str, str]) -> Iterator[Callable[[str], float]]:
    offscreen = {"QT_QPA_PLATFORM": "offscreen", "QT_LOGGING_RULES": "default.warning=false"}
    with subprocess.Popen([BUILD / "tests/JobPageBenchmark", "near"], env=home | offscreen,
                          text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as window:
        def ask(line: str) -> float:
            print(line, file=window.stdin, flush=True)
            return float(window.stdout.readline())

        yield ask


def submit(home: dict[str, str], *words: str) -> str:
    return subprocess.run([CLOISTER, "job", "near", "--kind", "batch", "--gpus", "0", "--folder", "/users/ada", "--run",
                           *words], env=home, check=True, text=True, capture_output=True).stdout.strip()


def log_search(bench: Bench) -> None:
    home = make_home(bench.link)
    log = Path("/users/ada/long.log")
    job = submit(home, "--log", str(log), "--", "true")
    while not log.exists():
        time.sleep(0.2)
    block = "".join(f"epoch {step // 500} step {step} loss={1 / step:.6f} lr=3e-4\n" for step in range(1, 250_000))
    with log.open("a") as file:
        while file.tell() < (1e8 if bench.quick else 1e9):
            file.write(block + "Warning: gradient overflow\n")
    # On an open connection, as the window's is.
    ssh = ["ssh", "-F", home["HOME"] + "/.ssh/config", "-o", "ControlMaster=auto", "-o", "ControlPersist=60",
           "-S", home["HOME"] + "/control", "near"]
    with job_page(home) as ask:
        for what, text, grep in (("in any case", "warning", "grep -i"), ("with Match case", "Warning", "grep")):
            ours, theirs = bench.medians(lambda: ask(f"{job} {text}"),
                                         lambda: cost_of([*ssh, f"{grep} {text} {log}"], home).milliseconds,
                                         rounds=min(bench.rounds, 5))
            report(f"searching a 1 GB log, {what}", ours, theirs, "ms", f"{grep} over ssh", 1.5)
    subprocess.run([*ssh, "-O", "exit"], env=home, check=True, stderr=subprocess.DEVNULL)
    log.unlink()


def sweep(bench: Bench) -> None:
    """Some tasks of each have ended, and the rest run or wait."""
    counts = []
    for tasks in (10, 1000):
        home = make_home(bench.link)
        job = submit(home, "--sweep", "n=" + ",".join(map(str, range(tasks))), "--", 'echo "$n"; ((n % 2)) || sleep 600')
        time.sleep(15)
        before = bench.slurm.requests_by("ada")
        with job_page(home) as ask:
            counts.append((ask(job), bench.slurm.requests_by("ada") - before))
        subprocess.run(["scancel", job], check=True)
        time.sleep(5)
    report("a sweep of 1,000 tasks for 35 s, commands", counts[1][0], counts[0][0], "", "with 10 tasks", 1.2)
    report("and controller requests", counts[1][1], counts[0][1], "", "with 10 tasks", 1.2)
