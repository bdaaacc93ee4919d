"""Share the machine's cores among the chapters that have to run."""

import os
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from threading import Event

from joblib import cpu_count

from tnull_lite.publish.folders import if_interrupted, scratch
from tnull_lite.publish.kernel import Kernel
from tnull_lite.publish.runs import Run

LARGE = 1_000_000  # edges; past this, two chapters at once would take too much memory
MOST_KERNELS = 8
THREADS = ("LOKY_MAX_CPU_COUNT", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def run_all(runs: list[Run], scheduler: str | None) -> None:
    """Execute the runs that apply and are not in the cache. The first failure stops the rest."""
    wanted = [run for run in runs if not run.unmet]
    pending = sorted((run for run in wanted if not run.is_done()), key=_cost, reverse=True)
    print(f"{len(pending)} chapters to run, {len(wanted) - len(pending)} unchanged", flush=True)
    small = [run for run in pending if run.dataset.facts["n_edges"] <= LARGE]
    large = [run for run in pending if run.dataset.facts["n_edges"] > LARGE]
    with if_interrupted(lambda: _kept(wanted)):
        if small:
            _side_by_side(small, min(len(small), cpu_count(), MOST_KERNELS), scheduler)
        if large:
            _side_by_side(large, 1, scheduler)


def _kept(runs: list[Run]) -> str:
    n_done = sum(run.is_done() for run in runs)
    return (
        f"{n_done} of {len(runs)} chapters are kept, and the same command runs the rest. "
        "No page was changed."
    )


def _cost(run: Run) -> float:
    # A full chapter also has simulations, which take as long on any dataset.
    edges = run.dataset.facts["n_edges"]
    return run.chapter.traits["seconds"] * (edges + 100_000 * run.full)


def _environment(threads: int, scheduler: str | None) -> dict[str, str]:
    env = {**os.environ, **dict.fromkeys(THREADS, str(threads)), "TNULL_STRICT": "1"}
    env["TQDM_DISABLE"] = "1"  # nobody watches, and the bars would stay in the notebooks
    env.pop("MPLBACKEND", None)  # the kernel sets its own, which shows figures
    if env.get("TNULL_DATA_DIR"):  # the kernel runs in another folder
        env["TNULL_DATA_DIR"] = str(Path(env["TNULL_DATA_DIR"]).expanduser().resolve())
    if scheduler:
        env["TNULL_SCHEDULER"] = scheduler
    return env


def _side_by_side(runs: list[Run], kernels: int, scheduler: str | None) -> None:
    env, stop, waiting = _environment(cpu_count() // kernels, scheduler), Event(), deque(runs)
    with scratch(runs[0].cache) as work, ThreadPoolExecutor(kernels) as pool:
        try:
            tasks = [pool.submit(_work, waiting, work / str(k), env, stop) for k in range(kernels)]
            for finished in as_completed(tasks):
                finished.result()
        finally:
            stop.set()


def _work(waiting: deque[Run], folder: Path, env: dict[str, str], stop: Event) -> None:
    """Take the waiting runs in turn, and execute them in one kernel."""
    (folder / "cwd").mkdir(parents=True)
    with Kernel(folder / "cwd", {**env, "TNULL_RESULTS": str(folder / "results")}, stop) as kernel:
        while not stop.is_set():
            try:
                run = waiting.popleft()
            except IndexError:
                return
            start = time.perf_counter()
            run.execute(kernel)
            seconds = time.perf_counter() - start
            print(f"{seconds:7.1f} s  {run.dataset.name}: {run.chapter.name}\n", end="", flush=True)
