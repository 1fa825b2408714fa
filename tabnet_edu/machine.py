"""The hardware and software behind a measurement."""

import os
import platform
from importlib.metadata import version
from pathlib import Path

import torch


def hardware(device: str = "cpu") -> str:
    described = Path("/proc/cpuinfo")
    lines = described.read_text().splitlines() if described.exists() else []
    names = [line.split(":")[1].strip() for line in lines if line.startswith("model name")]
    gpu = f"{torch.cuda.get_device_name(device)}; " if device.startswith("cuda") else ""
    return (
        f"{gpu}{names[0] if names else platform.processor()} "
        f"({torch.backends.cpu.get_cpu_capability()}), {torch.get_num_threads()} threads "
        f"on {os.cpu_count()} cores; {platform.system()}"
    ).replace(" 1 threads", " 1 thread")


def versions(*packages: str) -> dict[str, str]:
    return {"Python": platform.python_version()} | {
        name: version(name) for name in packages
    }
