"""Time the entries of a contest in turn, and compare their answers."""

import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from benchmarks.speed.job import Contest

ROUNDS = 7  # an odd number: one, and then pairs
BATCH = 0.01  # seconds: a quicker call is repeated until it fills this
ENOUGH = 2.0  # seconds: an entry that has used this much sits out the later rounds
METHOD = (
    f"A time is the least processor time of up to {ROUNDS} interleaved runs, input "
    f"checks included. An entry stops once it has used {ENOUGH:g} s, so the slowest "
    "are timed once. Each peer is handed its own preferred form (a tensor, a Polars "
    "frame, bytes for labels) outside the timing; uqbook gets the input as it comes. "
    "Peak memory is what tracemalloc sees uqbook allocate, its result included."
)


@dataclass(frozen=True)
class Result:
    """Seconds for one call, uqbook's peak bytes, and the peers that disagree."""

    ours: float
    peers: dict[str, float]
    peak: int
    gaps: dict[str, float]


def timed(run: Callable[[], Any], calls: int = 1) -> tuple[float, Any]:
    """The processor seconds that one call takes, and its result."""
    start = time.process_time()
    for _ in range(calls):
        result = run()
    return (time.process_time() - start) / calls, result


def peak_memory(run: Callable[[], Any]) -> int:
    """The most bytes held at once during a call, beyond those held before it."""
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def gap(ours: Any, theirs: Any) -> float:
    """The largest difference between two answers; infinite if their shapes differ."""
    ours, theirs = np.asarray(ours, float), np.asarray(theirs, float)
    return np.abs(ours - theirs).max() if ours.shape == theirs.shape else np.inf


def measure(contest: Contest, left_out: set[str]) -> Result:
    """Run a contest. The first round also collects the answers."""
    peers = {name: e for name, e in contest.peers.items() if name not in left_out}
    entries = {"uqbook": contest.ours} | peers
    best, answers = {}, {}
    for name, entry in entries.items():
        best[name], result = timed(entry.run)
        answers[name] = entry.answer(result)
        del result
    gaps = {name: gap(answers["uqbook"], answers.pop(name)) for name in peers}
    used = best.copy()
    for _ in range(ROUNDS // 2):
        # Each runs twice in a row. A virtual machine takes back memory that lay idle
        # during a slow peer's turn, and the first run pays to fetch it again.
        for name in [name for name in entries for _ in range(2)]:
            if used[name] < ENOUGH:
                calls = int(BATCH / max(best[name], 1e-6)) + 1
                seconds = timed(entries[name].run, calls)[0]
                best[name] = min(best[name], seconds)
                used[name] += seconds * calls
    # Written with "not" so that a NaN counts as a disagreement.
    gaps = {name: size for name, size in gaps.items() if not size <= contest.tolerance}
    return Result(best.pop("uqbook"), best, peak_memory(contest.ours.run), gaps)
