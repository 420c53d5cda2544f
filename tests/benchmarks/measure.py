"""Runs Cloister beside each baseline and prints the ratios. tests/benchmarks/run starts it beside the test sshd."""

import argparse
import os
import re
from pathlib import Path

import app_rows
import data_rows
import desktop_rows
import file_rows
import job_rows
import process_rows
import software_rows
import transfer_rows
import window_rows
from figures import Bench
from servers import Slurm, SlowLink

ROWS = {"env-check": software_rows.environment_check,
        "status": data_rows.status, "refresh": data_rows.refresh, "slow-link": data_rows.slow_link,
        "first-paint": window_rows.first_paint, "window": window_rows.open_window, "requests": window_rows.requests,
        "views": window_rows.views, "large-file": transfer_rows.large_file, "small-files": transfer_rows.small_files,
        "many-files": transfer_rows.many_files, "files": file_rows.files, "processes": process_rows.processes}
# These run jobs, so they need the small test cluster, whose nodes are real.
JOB_ROWS = {"route": app_rows.route, "desktop": desktop_rows.desktop, "log-search": job_rows.log_search,
            "sweep": job_rows.sweep}


def main() -> None:
    names = [*ROWS, "growth", "busy", *JOB_ROWS]
    parser = argparse.ArgumentParser(prog="tests/benchmarks/run")
    parser.add_argument("rows", nargs="*", choices=names, metavar="ROW", help="only these: " + ", ".join(names))
    parser.add_argument("--quick", action="store_true", help="a tenth of the cluster and few rounds, to try it out")
    parser.add_argument("--check", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--job-rows", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    rows = [name for name in arguments.rows or names if (name in JOB_ROWS) == arguments.job_rows]
    if arguments.check or not rows:
        return

    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"{os.cpu_count()} cores, {processor[1] if processor else os.uname().machine}, load {os.getloadavg()[0]:.1f}")
    print(f"{'':<44}{'Cloister':>9}{'Baseline':>15}{'Ratio':>36}", flush=True)
    if arguments.quick:
        print("The targets are for the full size, so the verdicts below do not count.", flush=True)
    # The baselines would not pay for starting Lmod, so neither side does.
    Path("/etc/profile.d/lmod.sh").unlink()
    bench = Bench(Slurm(), SlowLink(), arguments.quick)
    if "growth" in rows:
        bench.grow(1000)
        nodes = data_rows.Growth(bench, "nodes")
        bench.grow(10_000)
        nodes.finish()
        bench.grow(10_000, 300, 10)
        jobs = data_rows.Growth(bench, "jobs")
    for name, row in (ROWS | JOB_ROWS).items():
        if name in rows:
            row(bench)
    if "growth" in rows:
        bench.grow(10_000, 3000, 100)
        jobs.finish()
    if "busy" in rows:
        data_rows.busy(bench)


if __name__ == "__main__":
    main()
