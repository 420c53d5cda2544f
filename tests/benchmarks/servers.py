"""The cluster that is measured: its size, its logins, a slow link to it and a display."""

import asyncio
import os
import re
import shutil
import subprocess
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

ARRAY_SIZE = 1000
REQUESTS = ["-p a100 --gres=gpu:2", "-p h100 --gres=gpu:h100:8 -N 2", "-p infer --gres=gpu:1", "-p cpu -c 16"]
WAITS = ["--hold", "--begin=now+3days", "--begin=now+5days"]


class Slurm:
    """It only grows, so the rows are measured from the smallest cluster to the largest."""

    def __init__(self) -> None:
        self.nodes = 0
        self.singles = 0
        self.arrays = 0
        self._changes = 0

    @property
    def jobs(self) -> int:
        return self.singles + self.arrays * ARRAY_SIZE

    def grow(self, nodes: int, singles: int = 0, arrays: int = 0) -> None:
        if nodes != self.nodes:
            subprocess.run([Path(__file__).with_name("start-slurm"), str(nodes)], check=True,
                           stdout=subprocess.DEVNULL)
        wanted = [(number, "") for number in range(self.singles, singles)]
        wanted += [(number, f"--array=1-{ARRAY_SIZE}") for number in range(self.arrays, arrays)]
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda job: self._submit(*job), wanted))
        self.nodes, self.singles, self.arrays = nodes, max(singles, self.singles), max(arrays, self.arrays)

    def make_busy(self) -> None:
        """Gives each pair of nodes a job that is like no other. The jobs hold their nodes while those "power up"."""
        for partition in ("a100", "h100", "infer", "cpu"):
            subprocess.run(["scontrol", "update", f"PartitionName={partition}", "LLN=YES"], check=True)
        partitions = ["a100"] * 4 + ["h100"] * 2 + ["infer"] + ["cpu"] * 3
        jobs = self.nodes // 2
        for number in range(jobs):
            partition = partitions[number % 10]
            gpus = "" if partition == "cpu" else f"--gres=gpu:{1 + number // 10 % 2}"
            self._sbatch(("pat", "otto", "kim")[number % 3],
                         f"-p {partition} -N 2 {gpus} -c {1 + number % 13} --mem={1000 + 7 * number} "
                         f"-t {60 + number % 600} -J busy-{number} --comment=c{number}")
        self.singles += jobs
        deadline = time.monotonic() + 300
        while self.started_jobs() < jobs * 0.9:
            if time.monotonic() > deadline:
                raise RuntimeError(f"Only {self.started_jobs()} of {jobs} jobs have started")
            time.sleep(5)

    @staticmethod
    def started_jobs() -> int:
        return subprocess.run(["squeue", "-h", "-t", "CF,R"], check=True, stdout=subprocess.PIPE).stdout.count(b"\n")

    @staticmethod
    def _submit(number: int, array: str) -> None:
        # ada, who is measured, has one job in a hundred.
        user = "ada" if number % 100 == 0 and not array else ("pat", "otto", "kim")[number % 3]
        options = f"{REQUESTS[number % 4]} {WAITS[number % 3]} {array} -t {30 + number % 600} -J run-{number}"
        Slurm._sbatch(user, options)

    @staticmethod
    def _sbatch(user: str, options: str) -> None:
        subprocess.run(["sbatch", "--quiet", *options.split(), "--wrap=true"], check=True, user=user, group=user,
                       cwd=f"/users/{user}", env={"PATH": "/usr/bin"})

    def change_something(self) -> None:
        """So that no refresh finds all as it was."""
        self._changes += 1
        subprocess.run(["scontrol", "update", "NodeName=a00001", f"Reason=test {self._changes}"], check=True)
        subprocess.run(["scontrol", "update", "JobId=1", f"JobName=test-{self._changes}"], check=True)

    @staticmethod
    def requests_by(name: str) -> int:
        """Of a user, or of a type."""
        report = subprocess.run(["sdiag"], check=True, capture_output=True, text=True).stdout
        found = re.search(rf"^\s*{name}\s+\(\s*\d+\)\s+count:(\d+)", report, re.MULTILINE)
        return int(found[1]) if found else 0


class SlowLink:
    """A loopback proxy to sshd with a long round trip and, unless told otherwise, little bandwidth."""

    def __init__(self, round_trip: float = 0.1, bytes_a_second: float = 10e6 / 8) -> None:
        self._round_trip = round_trip
        self._bytes_a_second = bytes_a_second
        self._stalled = False
        self.bytes_carried = 0
        loop = asyncio.new_event_loop()
        self._server = loop.run_until_complete(asyncio.start_server(self._carry, "127.0.0.1", 0))
        self.port = self._server.sockets[0].getsockname()[1]
        threading.Thread(target=loop.run_forever, daemon=True).start()

    @contextmanager
    def stalling(self) -> Iterator[None]:
        """New connections get no answer meanwhile."""
        self._stalled = True
        yield
        self._stalled = False

    async def _carry(self, from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        if self._stalled:
            await asyncio.gather(from_client.read(), return_exceptions=True)
        else:
            await asyncio.sleep(self._round_trip)  # TCP's own handshake
            from_server, to_server = await asyncio.open_connection("127.0.0.1", 22)
            await asyncio.gather(self._pass(from_client, to_server), self._pass(from_server, to_client),
                                 return_exceptions=True)
            to_server.close()
        to_client.close()

    async def _pass(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        loop = asyncio.get_running_loop()
        free_at = 0.0
        while data := await source.read(max(16384, int(self._bytes_a_second / 1000))):
            self.bytes_carried += len(data)
            free_at = max(free_at, loop.time()) + len(data) / self._bytes_a_second
            loop.call_at(free_at + self._round_trip / 2, sink.write, data)
        await asyncio.sleep(max(0.0, free_at - loop.time()) + self._round_trip)
        sink.close()


def make_home(link: SlowLink) -> dict[str, str]:
    """The environment of a user whose ~/.ssh/config has the cluster as `near`, and as `far` behind the link."""
    home = Path(f"/tmp/home-{time.monotonic_ns()}")
    (home / ".ssh").mkdir(parents=True)
    shutil.copy("/run/cluster/keys/ed25519", home / ".ssh/id_ed25519")
    shutil.copy("/etc/ssh/ssh_known_hosts_cluster", home / ".ssh/known_hosts")
    (home / ".ssh/config").write_text(f"Host far\nPort {link.port}\nHost *\nHostName login1\nUser ada\n"
                                      f"IdentityFile {home}/.ssh/id_ed25519\n"
                                      f"UserKnownHostsFile {home}/.ssh/known_hosts\n")
    return {"HOME": str(home), "PATH": "/usr/bin", "LANG": "C.UTF-8", "XDG_RUNTIME_DIR": str(home / ".ssh")}


class Display:
    """An Xvfb whose pixels can be read from a file."""

    def __init__(self, width: int = 1280, height: int = 800) -> None:
        self.width = width
        self.height = height

    def __enter__(self) -> "Display":
        folder = Path(f"/tmp/display-{time.monotonic_ns()}")
        folder.mkdir()
        self.pixels = folder / "Xvfb_screen0"
        self._server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", f"{self.width}x{self.height}x24", "-fbdir", folder, "-ac",
             "-noreset", "-nocursor"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.environment = {"DISPLAY": ":" + self._server.stdout.readline().decode().strip()}
        return self

    def __exit__(self, *_: object) -> None:
        self._server.terminate()
        self._server.wait()

    def xdotool(self, *words: str) -> str:
        return subprocess.run(["xdotool", *words], env=os.environ | self.environment, check=True, text=True,
                              capture_output=True, timeout=60).stdout
