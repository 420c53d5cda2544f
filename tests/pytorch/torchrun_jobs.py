"""The real torchrun, started by Cloister's scripts on two nodes of the test cluster. tests/pytorch/run starts this."""

import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

SOURCES = Path(__file__).resolve().parents[2]
FOLDER = Path("/users/ada")


def slurm(*words):
    return subprocess.run(words, check=True, text=True, stdout=subprocess.PIPE).stdout.strip()


def state_of(job):
    return slurm("squeue", "-h", "-t", "all", "-j", job, "-o", "%T")


def log_of(job):
    log = FOLDER / f"slurm-{job}.out"
    return log.read_text() if log.exists() else ""


def sums_of(job):
    return sorted(line for line in log_of(job).splitlines() if line.startswith("worker "))


class TorchrunJobs(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.home / ".ssh").mkdir()
        shutil.copy("/run/cluster/keys/ed25519", self.home / ".ssh/id_ed25519")
        shutil.copy("/etc/ssh/ssh_known_hosts_cluster", self.home / ".ssh/known_hosts")
        shutil.copy(SOURCES / "tests/pytorch/worker.py", FOLDER)

    def submit(self, *words):
        options = "--kind batch --launcher torchrun --nodes 2 --gpus 2 --env /cache/pytorch --run".split()
        return subprocess.run([SOURCES / "build/test/cloister", "job", "ada@login1", "--folder", FOLDER, *options, *words],
                              env={"HOME": str(self.home), "PATH": "/usr/bin", "LANG": "C.UTF-8"}, check=True, text=True,
                              stdout=subprocess.PIPE).stdout.strip()

    def wait_until(self, job, holds):
        deadline = time.monotonic() + 300
        while not holds():
            self.assertTrue(time.monotonic() < deadline and state_of(job) != "FAILED", log_of(job))
            time.sleep(0.5)

    def test_two_jobs_on_the_same_nodes_each_sum_over_their_own_workers(self):
        jobs = {number: self.submit("--", "worker.py", str(number), "meet") for number in (1, 100)}
        for number, job in jobs.items():
            self.wait_until(job, lambda: state_of(job) == "COMPLETED")
            self.assertEqual(sums_of(job), [f"worker {rank} of 4: {4 * number}" for rank in range(4)])

    def test_every_worker_saves_and_resumes_after_a_restart(self):
        job = self.submit("--restarts", "1", "--", "worker.py", "1", "resume")
        self.wait_until(job, lambda: len(sums_of(job)) == 4)
        slurm("scancel", "--batch", "--signal=USR1", job)
        self.wait_until(job, lambda: state_of(job) == "PENDING")
        time.sleep(2)  # A node refuses a job that starts again in the second in which it was stopped
        slurm("scontrol", "update", f"job={job}", "StartTime=now")
        self.wait_until(job, lambda: state_of(job) == "COMPLETED")
        self.assertEqual([line for line in sums_of(job) if "resumed" in line],
                         [f"worker {rank} of 4: 4 resumed" for rank in range(4)])


if __name__ == "__main__":
    unittest.main()
