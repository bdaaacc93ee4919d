"""Run a notebook with papermill, in a fresh kernel of the interpreter that is running us."""

import sys
from contextlib import closing
from pathlib import Path
from threading import Event, Thread
from typing import Any

import papermill
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import ensure_event_loop
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode

from tnull_lite.errors import BuildError

STARTS = 3  # a kernel cannot start if another program takes one of its ports first
LAUNCH = ["-m", "ipykernel_launcher", "-f", "{connection_file}", "--log-level=CRITICAL"]
# Searching the libraries for garbage while they load takes a tenth of a kernel's start.
LAUNCH += ["--InteractiveShellApp.exec_lines=__import__('gc').set_threshold(700, 10, 1000)"]


def execute(
    notebook: NotebookNode,
    parameters: dict[str, Any],
    cwd: Path,
    env: dict[str, str],
    stop: Event,
    python: str = sys.executable,
) -> NotebookNode:
    """Return the executed notebook. Setting `stop`, from another thread, kills its kernel."""

    def kill_on_stop(provisioner: Any) -> None:
        process = provisioner.process
        stop.wait()
        process.kill()  # does nothing if it has ended

    class Manager(AsyncKernelManager):
        # An installed "python3" kernelspec may belong to another environment.
        kernel_spec = KernelSpec(argv=[python, *LAUNCH], language="python")

        async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
            await super().start_kernel(**options, cwd=str(cwd), env=env)
            Thread(target=kill_on_stop, args=[self.provisioner], daemon=True).start()

    for _ in range(STARTS):
        try:
            with closing(ensure_event_loop()):  # which papermill would leave open
                return papermill.execute_notebook(
                    notebook,
                    None,
                    parameters,
                    progress_bar=False,
                    iopub_timeout=120,  # the default of 4 s fails a chapter on a busy machine
                    shutdown_kernel="immediate",  # an orderly exit takes over half a second
                    kernel_manager_class=Manager,
                )
        except RuntimeError as error:
            if isinstance(error, DeadKernelError) or stop.is_set():
                raise
    raise BuildError("Python's kernel for notebooks did not start.")
