"""The lit test format of ci/bench: runs the commands that cudatest listed, and does no more than lit must."""

import subprocess
from typing import Any

import lit.formats
import lit.Test
import lit.TestRunner


class ListedCommands(lit.formats.FileBasedTest):  # type: ignore[misc]
    def __init__(self, commands: dict[str, str]) -> None:
        self.commands = commands

    def execute(self, test: Any, settings: Any) -> Any:
        lit.TestRunner.parseIntegratedTestScript(test, require_script=False)
        # cudatest has already settled which tests apply and which are expected to fail.
        test.xfails = []
        command = self.commands.get("/".join(test.path_in_suite))
        if command is None or settings.noExecute:
            return lit.Test.Result(lit.Test.UNSUPPORTED, "")
        finished = subprocess.run(command, shell=True, capture_output=True, text=True, errors="replace", check=False)
        return lit.Test.Result(lit.Test.FAIL if finished.returncode else lit.Test.PASS, finished.stderr)
