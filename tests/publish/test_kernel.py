"""Running one notebook."""

import os
import socket
from threading import Event

from jupyter_client.connect import LocalPortCache
from stand_in import code, notebook_of

from tnull_lite.publish.kernel import execute


def test_a_kernel_whose_port_was_taken_is_started_again(tmp_path, monkeypatch):
    find_port = LocalPortCache.find_available_port
    with socket.create_server(("127.0.0.1", 0)) as ours:
        taken = [ours.getsockname()[1]]

        def next_port(cache, ip):
            return taken.pop() if taken else find_port(cache, ip)

        monkeypatch.setattr(LocalPortCache, "find_available_port", next_port)
        notebook = notebook_of([code("print(6 * 7)")])
        executed = execute(notebook, {}, tmp_path, {**os.environ}, Event())
    assert not taken
    assert executed.cells[0].outputs[0].text == "42\n"
