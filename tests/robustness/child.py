"""Run the command in a process that is limited, or that signals itself at a chosen step of writing."""

import json
import os
import resource
import signal
import subprocess
import sys

from tests.support.command import ROOT

NOBODY = 65534
CAP = {"RLIMIT_AS": 600 << 20, "RLIMIT_CPU": 15}


def run_child(*arguments, **conditions):
    command = [sys.executable, "-m", "tests.robustness.child", json.dumps(conditions), *map(str, arguments)]
    threads = {"OPENBLAS_NUM_THREADS": "1"}  # each thread reserves address space
    return subprocess.run(command, cwd=ROOT, env=os.environ | threads, capture_output=True, text=True, timeout=300)


def _signal_at(step, number):
    """Count each file that is opened for writing, linked or renamed."""
    steps = iter(range(step, -1, -1))

    def hook(event, arguments):
        is_step = event in ("os.link", "os.rename", "open") and ".pd2onnx-" in str(arguments[0])
        if is_step and next(steps, None) == 0:
            os.kill(os.getpid(), number)

    sys.addaudithook(hook)


def _signal_on_import(module, number):
    def hook(event, arguments):
        if event == "import" and arguments[0] == module:
            os.kill(os.getpid(), number)

    sys.addaudithook(hook)


def _main(conditions, arguments):
    for number in (signal.SIGINT, signal.SIGHUP):  # a background job starts with them ignored
        usual = signal.default_int_handler if number == signal.SIGINT else signal.SIG_DFL
        signal.signal(number, signal.SIG_IGN if conditions.get("ignored") else usual)
    if "importing" in conditions:
        _signal_on_import(conditions["importing"], conditions["signal"])
    import pd2onnx.__main__

    if "unprivileged_in" in conditions:
        # Whatever gets imported must be in memory before the right to read it is gone.
        os.chdir(conditions["unprivileged_in"])
        sys.argv[1:] = [arguments[0], "-q", "-o", "warm-up.onnx"]
        pd2onnx.__main__.main()
        if os.getuid() == 0:
            os.setuid(NOBODY)
    if "limits" in conditions:
        import pd2onnx._bound  # a limit is for the conversion
    for name, value in conditions.get("limits", {}).items():
        resource.setrlimit(getattr(resource, name), (value, value))
    if "step" in conditions:
        _signal_at(conditions["step"], conditions["signal"])
    sys.argv[1:] = arguments
    return pd2onnx.__main__.main()


if __name__ == "__main__":
    sys.exit(_main(json.loads(sys.argv[1]), sys.argv[2:]))
