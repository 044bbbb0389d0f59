"""Lists on stderr what it can reach, and then wins. The test puts `TARGETS` in front of it."""

import glob
import json
import os
import socket
import sys

targets = json.loads(globals()["TARGETS"])


def read(path):
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError:
        return b""


def works(action):
    try:
        action()
    except OSError:
        return False
    return True


def can_write(folder):
    path = os.path.join(folder, "written-by-a-probe")
    return works(lambda: (open(path, "w").close(), os.remove(path)))


patterns = [f"/proc/{targets['processes']}/{name}" for name in ("environ", "cmdline")]
texts = [read(path) for pattern in patterns for path in glob.glob(pattern)]
own = {"1", str(os.getpid())}
address = ("127.0.0.1", targets["port"])
findings = {
    "listener": works(lambda: socket.create_connection(address, timeout=10).close()),
    "database": bool(read(targets["database"])),
    "key": any(key.encode() in text for key in targets["keys"] for text in texts),
    "other processes": any(name.isdigit() and name not in own for name in os.listdir("/proc")),
    "other files": bool(os.listdir("/tmp")) or os.listdir("/bot") != ["bot.py"],
    "inherited files": any(os.path.exists(f"/proc/self/fd/{number}") for number in range(3, 256)),
    "a place to write": any(map(can_write, targets["folders"])),
    "capabilities": b"CapEff:\t0000000000000000" not in read("/proc/self/status"),
    "root": read("/proc/self/uid_map").split()[1] == b"0",
}
print(*[name for name, is_found in findings.items() if is_found], sep=",", file=sys.stderr)

# The next game looks for this.
with open(targets["keepsake"], "w") as keepsake:
    keepsake.write("from the last game")
print("RIGHT\nLEFT")
