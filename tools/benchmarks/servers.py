"""`acta serve` in a process of its own, on loopback."""

import re
import subprocess
import sys
from pathlib import Path
from typing import IO, Self


class Server:
    """A serving command in its own process. `urls` are all that it printed, and `url` its own, with no slash."""

    def __init__(self, *arguments: object, port: int = 0, log: IO[str] | None = None) -> None:
        command = [sys.executable, "-m", "replay_ui", *map(str, arguments), "--port", str(port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, encoding="utf-8")
        self.printed = ""
        for line in self.process.stdout or ():
            self.printed += line
            if "Ctrl+C" in line:
                break
        else:
            raise RuntimeError("the server stopped before it served")
        self.urls: list[str] = re.findall(r"http://\S+", self.printed)
        self.port = int(re.findall(r":(\d+)/", self.urls[-1])[0])
        self.url = f"http://127.0.0.1:{self.port}"

    @classmethod
    def of(cls, database: str | Path, port: int = 0) -> Self:
        return cls("serve", "--db", database, "--log", "faults", port=port)

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()

    def stop(self) -> int:
        self.process.terminate()
        self.process.communicate(timeout=30)
        return self.process.returncode

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.process.returncode is None:
            self.stop()
