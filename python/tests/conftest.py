import os
import subprocess

import pytest

import labyrinth_env  # noqa: F401 (registers the ids)


@pytest.fixture
def labyrinth():
    """Runs the `labyrinth` command, from LABYRINTH or the PATH, and returns what it printed."""

    def run(*arguments):
        command = [os.environ.get("LABYRINTH", "labyrinth"), *map(str, arguments)]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    return run
