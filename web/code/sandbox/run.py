"""Runs a student's program inside Pyodide, as if `python3 bot.py` had just been started."""

import contextlib
import gc
import io
import json
import linecache
import os
import sys
import types

FILE = "bot.py"
RECURSION_LIMIT = sys.getrecursionlimit()

Failure = dict[str, object]


def run(source: str, variables: str) -> str:
    """Plays one game, and returns how the program ended, as JSON."""
    os.environ.update(json.loads(variables))
    sys.setrecursionlimit(RECURSION_LIMIT)
    linecache.cache[FILE] = (len(source), None, source.splitlines(keepends=True), FILE)
    # As in any Python, `sys.__stdout__` keeps a stream open if the program replaces `sys.stdout`.
    streams = {
        "stdin": open(0, closefd=False),
        "stdout": open(1, "w", buffering=1, closefd=False),
        "stderr": open(2, "w", buffering=1, closefd=False, errors="backslashreplace"),
    }
    for name, stream in streams.items():
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    failure = execute(source)
    clean_up()
    return json.dumps(failure)


def clean_up() -> None:
    """Closes the program's files now, or they could write into the next game or close its input."""
    for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        # This fails if the game is over, or if the program has put something else in its place.
        with contextlib.suppress(Exception):
            if stream:
                stream.close()
    sys.stdin = sys.stdout = sys.stderr = io.StringIO()
    sys.modules.pop("__main__", None)
    gc.collect()


def execute(source: str) -> Failure:
    try:
        code = compile(source, FILE, "exec")
    except SyntaxError as error:
        return {**describe(error), "kind": "syntax", "line": error.lineno}
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = FILE
    try:
        exec(code, vars(main))
    except SystemExit as error:
        if isinstance(error.code, str):
            return {"kind": "exited", "details": error.code}
    except BaseException as error:
        return describe(error)
    return {"kind": "exited"}


def describe(error: BaseException) -> Failure:
    # Importing this is slow, and most runs do not need it.
    import traceback

    report = traceback.TracebackException.from_exception(error)
    del report.stack[0]  # That frame is this file's.
    lines = [frame.lineno for frame in report.stack if frame.filename == FILE]
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    return {
        "kind": "exception",
        "text": f"{type(error).__name__}: {message}".removesuffix(": "),
        "details": "".join(report.format()),
        "line": lines[-1] if lines else None,
    }
