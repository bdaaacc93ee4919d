"""Running one notebook."""

import os
import socket
from threading import Event

from jupyter_client.connect import LocalPortCache
from nbformat.v4 import new_notebook
from stand_in import code

from tnull_lite.publish.kernel import Kernel


def test_a_kernel_whose_port_was_taken_is_started_again(tmp_path, monkeypatch):
    find_port = LocalPortCache.find_available_port
    with socket.create_server(("127.0.0.1", 0)) as ours:
        taken = [ours.getsockname()[1]]

        def next_port(cache, ip):
            return taken.pop() if taken else find_port(cache, ip)

        monkeypatch.setattr(LocalPortCache, "find_available_port", next_port)
        notebook = new_notebook(cells=[code("print(6 * 7)")])
        with Kernel(tmp_path, {**os.environ}, Event()) as kernel:
            executed = kernel.execute(notebook, {})
    assert not taken
    assert executed.cells[0].outputs[0].text == "42\n"


def test_a_notebook_finds_nothing_of_the_one_before_it(tmp_path):
    look = """
import os, matplotlib
print(os.getpid(), "secret" in globals(), matplotlib.rcParams["lines.linewidth"])
secret = matplotlib.rcParams["lines.linewidth"] = 9
"""
    notebook = new_notebook(cells=[code(look)])
    with Kernel(tmp_path, {**os.environ}, Event()) as kernel:
        (first,), (second,) = (kernel.execute(notebook, {}).cells for _ in range(2))
    assert first.outputs == second.outputs
    assert first.outputs[0].text.split()[1:] == ["False", "1.5"]
    assert first.execution_count == second.execution_count
    assert len(notebook.cells) == 1
