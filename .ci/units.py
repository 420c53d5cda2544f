"""What the checks of C++ share: the sources and flags of the "test" preset, and a record of what has passed.

Much of a check's time goes on Qt's headers, so the files are checked in a few large units. Two files of one unit
cannot have the same name in their anonymous namespaces.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

BUILD = Path("build/test")
PASSED = Path("/cache/passed")
COMMANDS = json.loads((BUILD / "compile_commands.json").read_text())


def flags_of(command: str) -> list[str]:
    """The include folders, definitions and warnings, without the precompiled header."""
    words = [word for word in shlex.split(command) if not word.startswith("-DQT_TESTCASE_")]
    system = [f"-isystem{words[at + 1]}" for at, word in enumerate(words) if word == "-isystem"]
    return [word for word in words if word.startswith(("-I", "-D", "-std", "-W"))] + system


FLAGS = ["-fPIC", *dict.fromkeys(flag for entry in COMMANDS for flag in flags_of(entry["command"]))]


def unit_of(source: Path) -> str:
    if source.parts[0] != "app":
        return source.parts[0]
    return "workflows" if source.parts[1] in ("cluster", "demo", "cli", "main.cpp") else "facts"


def sources_of(compiled: Path) -> list[Path]:
    """The project's own files that a compiled file stands for: itself, or the members of a unity batch."""
    files = re.findall(r'#include "(.*)"', compiled.read_text()) if compiled.parent.name == "Unity" else [compiled]
    paths = [Path(file).relative_to(Path.cwd()) for file in files]
    return [path for path in paths if path.parts[0] != "build"]


def write_units(folder: Path, leave_out: Path | None = None) -> list[Path]:
    sources: dict[str, list[Path]] = {}
    for entry in COMMANDS:
        for source in sources_of(Path(entry["file"])):
            if source.parent != leave_out:
                sources.setdefault(unit_of(source), []).append(source)
    folder.mkdir(exist_ok=True)
    for name, files in sources.items():
        # Each benchmark has a main() of its own.
        (folder / f"{name}.cpp").write_text("".join(
            f'#define main main{at}\n#include "{file.resolve()}"\n#undef main\n' for at, file in enumerate(sorted(files))))
    return [folder / f"{name}.cpp" for name in sorted(sources)]


def inputs_of(unit: Path) -> list[Path]:
    """The check itself will say what is wrong with a unit that cannot be read."""
    rule = subprocess.run(["clang++", "-MM", "-w", *FLAGS, unit], capture_output=True, text=True).stdout
    return [Path(word) for word in rule.replace("\\\n", "").split()[1:]]


@cache
def installed_versions() -> bytes:
    return subprocess.check_output(["dpkg-query", "--show", "clang*", "*-dev"])


def mark_of(what: str, inputs: Iterable[Path]) -> Path:
    """The file that exists if this check has passed on the same inputs, flags, tools and libraries."""
    digest = hashlib.sha256(installed_versions() + " ".join([what, *FLAGS]).encode())
    for path in [Path(sys.argv[0]), *inputs]:
        digest.update(path.read_bytes())
    PASSED.mkdir(exist_ok=True)
    return PASSED / digest.hexdigest()


def succeeds(command: list[str | Path]) -> bool:
    """Shows the command's output only if it fails."""
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode != 0:
        print(result.stdout, flush=True)
    return result.returncode == 0


def check_all(items: Iterable[Path], mark: Callable[[Path], Path], passes: Callable[[Path], bool]) -> None:
    """Checks those that have no mark, one to a core, and ends the program."""

    def check(item: Path) -> bool:
        passed = mark(item)
        if not passed.exists() and passes(item):
            passed.touch()
        return passed.exists()

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        sys.exit(0 if all(list(pool.map(check, items))) else 1)
