"""A new kernel for each page, in a copy of the book's files that no other page sees."""

import multiprocessing
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty
from tempfile import TemporaryDirectory
from threading import Event, Lock
from typing import Any

from jupyter_client import BlockingKernelClient
from nbformat.v4 import output_from_msg

from publish import ROOT, BuildError
from publish.book import inside
from publish.files import project_files

# Importing these takes longer than most pages' cells.
LIBRARIES = ["ipykernel.kernelapp", "matplotlib.pyplot", "pandas", "sklearn.linear_model"]
CORES = min(os.cpu_count() or 1, 4)
OUTPUTS = {"stream", "display_data", "execute_result", "error"}
_starting = Lock()


class Kernel:
    """With `one_of_many`, and where forking is safe, kernels share one import of LIBRARIES."""

    def __init__(
        self,
        folder: str,
        *,
        pictures: bool,
        one_of_many: bool,
        client: type[BlockingKernelClient] = BlockingKernelClient,
    ) -> None:
        self._scratch = TemporaryDirectory(ignore_cleanup_errors=True)
        scratch = Path(self._scratch.name).resolve()
        self._copy, self._log, self._logged = scratch / "book", scratch / "read.log", 0
        for name in project_files():
            (self._copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / name, self._copy / name)

        context: Any = multiprocessing.get_context("spawn")
        if one_of_many and sys.platform == "linux":
            context = multiprocessing.get_context("forkserver")
            context.set_forkserver_preload(LIBRARIES)
        ours, theirs = context.Pipe()
        arguments = theirs, self._copy, folder, self._log, pictures
        self._process = context.Process(target=inside.serve, args=arguments)
        with _starting:
            self._process.start()
        theirs.close()
        self.client = client()
        try:
            self.client.load_connection_info(ours.recv())
            self.client.start_channels(hb=False, stdin=False, control=False)
            self._wait_until_heard()
        except BaseException as error:
            self.shutdown_kernel()
            if isinstance(error, EOFError | Empty):
                raise BuildError("Jupyter's kernel did not start.") from None
            raise

    def _wait_until_heard(self) -> None:
        """Output sent before we listen is lost, and ipykernel's greeting does not always come."""
        for _ in range(120):
            with suppress(Empty):
                self.client.get_iopub_msg(timeout=0.5)
                return
            self.client.kernel_info()
        raise Empty

    def run(self, code: str, stop: Event) -> list[dict[str, Any]]:
        """One cell's outputs."""
        outputs: list[dict[str, Any]] = []
        shown_as: dict[str, dict[str, Any]] = {}
        for message in self._replies(code, stop):
            kind, content = message["msg_type"], message["content"]
            display = content.get("transient", {}).get("display_id")
            if kind in OUTPUTS:
                outputs.append(shown := output_from_msg(message))
                shown_as[display] = shown
            elif kind == "update_display_data" and display in shown_as:
                shown_as[display]["data"] = content["data"]
            elif kind == "clear_output":
                outputs.clear()
        return outputs

    def files_read(self) -> list[str]:
        """Those opened or listed since the last call. The project's are named from its folder."""
        lines = self._log.read_text(encoding="utf-8").splitlines()
        new, self._logged = lines[self._logged :], len(lines)
        return sorted(set(new))

    def _replies(self, code: str, stop: Event) -> Iterator[dict[str, Any]]:
        request = self.client.execute(code, allow_stdin=False, stop_on_error=False)
        while not stop.is_set():
            try:
                message = self.client.get_iopub_msg(timeout=0.1)
            except Empty:
                if not self.is_alive():
                    raise ChildProcessError("the cell ended its kernel") from None
                continue
            if message["parent_header"].get("msg_id") == request:
                if message["content"].get("execution_state") == "idle":
                    return
                yield message
        raise KeyboardInterrupt

    # The rest is named as in Jupyter's KernelManager, for nbval.

    def is_alive(self) -> bool:
        with _starting:  # Starting a process also polls the others.
            return self._process.is_alive()

    def shutdown_kernel(self, now: bool = True) -> None:
        self.client.stop_channels()
        with _starting:
            self._process.kill()
            self._process.join()
        self._scratch.cleanup()
