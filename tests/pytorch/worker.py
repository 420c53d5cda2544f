"""Sums one number from each worker. Usage: worker.py NUMBER meet|resume"""

import os
import signal
import sys
import time
from pathlib import Path

import torch
import torch.distributed as dist

asked_to_save = []
signal.signal(signal.SIGUSR1, lambda *_: asked_to_save.append(True))
dist.init_process_group("gloo")
total = torch.tensor([int(sys.argv[1])])
dist.all_reduce(total)
checkpoint = Path(f"checkpoint-{os.environ['SLURM_JOB_ID']}-{dist.get_rank()}")
resumed = checkpoint.exists()
os.write(1, f"worker {dist.get_rank()} of {dist.get_world_size()}: {total.item()}{' resumed' * resumed}\n".encode())

if sys.argv[2] == "meet":
    # Neither job ends before both have done their sums.
    Path(f"summed-{os.environ['SLURM_JOB_ID']}").touch()
    while len(list(Path().glob("summed-*"))) < 2:
        time.sleep(0.2)
elif not resumed:
    while not asked_to_save:
        time.sleep(0.2)
    checkpoint.touch()
dist.barrier()
dist.destroy_process_group()
