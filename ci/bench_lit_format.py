"""The lit test format of ci/bench: runs the commands that cudatest listed, and does no more than lit must."""

import functools
import json
import subprocess
from pathlib import Path
from typing import Any

import lit.formats
import lit.Test
import lit.TestRunner


@functools.cache
def commands(folder: str) -> dict[str, str]:
    """Read once in each worker. Kept in the format, they would be pickled again for every test."""
    return dict(json.loads(Path(folder, "commands.json").read_text()))


class ListedCommands(lit.formats.FileBasedTest):  # type: ignore[misc]
    def execute(self, test: Any, settings: Any) -> Any:
        lit.TestRunner.parseIntegratedTestScript(test, require_script=False)
        # cudatest has already settled which tests apply and which are expected to fail.
        test.xfails = []
        command = commands(test.config.test_exec_root).get("/".join(test.path_in_suite))
        if command is None or settings.noExecute:
            return lit.Test.Result(lit.Test.UNSUPPORTED, "")
        finished = subprocess.run(command, shell=True, capture_output=True, text=True, errors="replace", check=False)
        return lit.Test.Result(lit.Test.FAIL if finished.returncode else lit.Test.PASS, finished.stderr)
