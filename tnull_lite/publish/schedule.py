"""Share the machine's cores among the chapters that have to run."""

import os
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from threading import Event

from joblib import cpu_count

from tnull_lite.publish.folders import if_interrupted
from tnull_lite.publish.runs import Run

LARGE = 1_000_000  # edges; past this, two chapters at once would take too much memory
MOST_KERNELS = 8
THREADS = ("LOKY_MAX_CPU_COUNT", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
KEPT = "{} of {} chapters are kept, and the same command runs the rest. No page was changed."


def run_all(runs: list[Run], scheduler: str | None) -> None:
    """Execute the runs that apply and are not in the cache. The first failure stops the rest."""
    wanted = [run for run in runs if not run.unmet]
    pending = sorted((run for run in wanted if not run.is_done()), key=_cost, reverse=True)
    print(f"{len(pending)} chapters to run, {len(wanted) - len(pending)} unchanged", flush=True)
    large = [run for run in pending if run.dataset.facts["n_edges"] > LARGE]
    small = [run for run in pending if run.dataset.facts["n_edges"] <= LARGE]
    with if_interrupted(lambda: KEPT.format(sum(run.is_done() for run in wanted), len(wanted))):
        _side_by_side(small, min(len(small) or 1, cpu_count(), MOST_KERNELS), scheduler)
        _side_by_side(large, 1, scheduler)


def _cost(run: Run) -> float:
    # A full chapter also has simulations, which take as long on any dataset.
    return run.chapter.traits["seconds"] * (run.dataset.facts["n_edges"] + 100_000 * run.full)


def _side_by_side(runs: list[Run], kernels: int, scheduler: str | None) -> None:
    env = {**os.environ, **dict.fromkeys(THREADS, str(cpu_count() // kernels))}
    env |= {"TNULL_STRICT": "1", "TQDM_DISABLE": "1"}  # a bar would stay in the notebook
    env.pop("MPLBACKEND", None)  # the kernel sets its own, which shows figures
    if env.get("TNULL_DATA_DIR"):  # the kernel runs in another folder
        env["TNULL_DATA_DIR"] = str(Path(env["TNULL_DATA_DIR"]).expanduser().resolve())
    if scheduler:
        env["TNULL_SCHEDULER"] = scheduler
    pool, stop = ThreadPoolExecutor(kernels), Event()
    try:
        tasks = {pool.submit(run.execute, env, stop): run for run in runs}
        for task in as_completed(tasks):
            run, seconds = tasks[task], task.result()
            print(f"{seconds:7.1f} s  {run.dataset.name}: {run.chapter.name}", flush=True)
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
