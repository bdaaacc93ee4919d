"""Run notebooks with papermill, by default in a kernel of the interpreter that is running us."""

import sys
from contextlib import ExitStack, closing
from copy import copy
from pathlib import Path
from subprocess import Popen
from threading import Event, Thread
from typing import Any, Self

import papermill
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import ensure_event_loop, run_sync
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from tnull_lite.errors import BuildError

STARTS = 3
FORGET = """
import sys
if "matplotlib" in sys.modules:
    sys.modules["matplotlib"].rc_file_defaults()
get_ipython().reset()
__import__("gc").freeze()  # what is left is libraries, and to search those for garbage is slow
"""


class Kernel:
    """Runs one notebook after another in `cwd`, so that the libraries are loaded only once.

    No notebook sees the names or the plot settings of an earlier one. One thread, which may be any,
    uses it in a `with` block. Setting `stop` ends it at once.
    """

    def __init__(
        self, cwd: Path, env: dict[str, str], stop: Event, python: Path = Path(sys.executable)
    ) -> None:
        self.cwd, self.env, self.stop, self.python = cwd, env, stop, python
        self._manager = _Manager(self)

    def __enter__(self) -> Self:
        self._loop = ensure_event_loop()  # which papermill would leave open in this thread
        return self

    def __exit__(self, *_: object) -> None:
        with closing(self._loop):
            if self._manager.has_kernel:  # an orderly exit takes over half a second
                run_sync(self._manager.shutdown_kernel)(now=True)

    def execute(self, notebook: NotebookNode, parameters: dict[str, Any]) -> NotebookNode:
        """Return the executed notebook. After one that failed, use another kernel."""
        notebook = copy(notebook)
        notebook.cells = [*notebook.cells, new_code_cell(FORGET)]
        # A kernel cannot start if another program takes one of its ports before it has bound them.
        for _ in range(STARTS):
            try:
                with self._manager.clients:
                    executed = papermill.execute_notebook(
                        notebook,
                        None,
                        parameters,
                        kernel_name="python3",
                        language="python",
                        progress_bar=False,
                        iopub_timeout=120,  # the default of 4 s fails a chapter on a busy machine
                        km=self._manager,
                    )
            except DeadKernelError:  # it did start
                raise
            except RuntimeError:
                if self.stop.is_set():
                    break
                self._manager = _Manager(self)
            else:
                del executed.cells[-1]
                return executed
        raise BuildError("Python's kernel for notebooks did not start.")


class _Manager(AsyncKernelManager):
    cache_ports = True  # or two kernels that start together may pick the same free port

    def __init__(self, owner: Kernel) -> None:
        super().__init__()
        self.owner, self.clients = owner, ExitStack()

    @property
    def kernel_spec(self) -> KernelSpec:
        # An installed "python3" kernelspec may belong to another environment.
        command = [str(self.owner.python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        return KernelSpec(argv=[*command, "--log-level=CRITICAL"], language="python")

    async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
        await super().start_kernel(**options, cwd=str(self.owner.cwd), env=self.owner.env)
        process = self.provisioner.process  # type: ignore[union-attr]
        Thread(target=_end_when, args=(self.owner.stop, process), daemon=True).start()

    def client(self, **options: Any) -> Any:
        client = super().client(**options)
        self.clients.callback(client.stop_channels)  # papermill closes only its own kernels'
        return client


def _end_when(stop: Event, process: Popen) -> None:
    stop.wait()
    process.kill()  # does nothing if it has ended
