"""Checks many files: in batches, on several cores when that pays, and with results in the order of the files."""

from collections.abc import Generator, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from lexling.errors import LexlingError, ModelError
from lexling.project.issues import Issue, locate
from lexling_server.cli.checking.workers import START_METHOD, keep_freed_memory, map_in_workers, usable_cores
from lexling_server.cli.console import Console, describe
from lexling_server.cli.inputs import Input

if TYPE_CHECKING:
    from lexling.project.review import Reviewer
    from lexling_server.cli.checking.changes import Changes

BATCH_WEIGHT = 100_000
WEIGHT_FOR_A_WORKER = 250_000
_WEIGHT_OF_A_FILE = 200  # what a file costs besides its text, in characters
_WEIGHT_OF_CACHED = 0.01

Outcome = list[Issue] | str  # or why there is none


class Checked(NamedTuple):
    input: Input
    data: bytes
    source: str
    issues: list[Issue]
    corrections: int = 0  # that were made in it


class _Batch:
    def __init__(self) -> None:
        self.files: list[tuple[Checked, bool]] = []  # and whether the issues are known already
        self.weight = 0.0

    def work(self) -> list[tuple[Input, str]]:
        return [(file.input, file.source) for file, known in self.files if not known]


class Runner:
    def __init__(self, console: Console, jobs: int = 0, use_cache: bool = False) -> None:
        self._console, self._jobs = console, jobs if jobs > 0 else usable_cores()
        self.changes: Changes | None = None
        self._cache = None
        if use_cache:
            from lexling_server.cli.checking.cache import ResultCache

            self._cache = ResultCache()

    def check(self, inputs: Sequence[Input]) -> Generator[Checked, None, None]:
        """Each file that could be checked. The others are reported."""
        batches, ahead, weight = self._batches(inputs), [], 0.0
        while weight < self._jobs * WEIGHT_FOR_A_WORKER and (batch := next(batches, None)):
            ahead.append(batch)
            weight += batch.weight
        workers = min(self._jobs, int(weight // WEIGHT_FOR_A_WORKER), sum(bool(batch.work()) for batch in ahead))
        if workers > 1 and START_METHOD == "fork":
            _reviewer()  # forked workers inherit what is imported
        done = 0
        tasks = ((batch, batch.work()) for batch in chain(ahead, batches))
        for batch, outcomes in map_in_workers(check_sources, tasks, workers):
            yield from self._completed(batch, iter(outcomes))
            done += len(batch.files)
            self._console.progress(done, len(inputs), "Checking")
        self._console.clear_progress()
        if self._cache:
            self._cache.save(self._console)

    def recheck(self, file: Checked) -> Checked:
        """After its data or its project has changed."""
        source = file.input.decode(file.data)
        [outcome] = check_sources([(file.input, source)])
        if isinstance(outcome, str):
            raise LexlingError(outcome)
        return self._on_changed_lines(file._replace(source=source, issues=outcome))

    def _batches(self, inputs: Sequence[Input]) -> Iterator[_Batch]:
        batch = _Batch()
        for item in inputs:
            try:
                data = item.read()
                unchanged = self.changes and self.changes.is_unchanged(item, data)
                source = "" if unchanged else item.decode(data)
            except LexlingError as error:
                self._console.error(error)
                continue
            issues = [] if unchanged else self._cache.get(item, data) if self._cache else None
            batch.files.append((Checked(item, data, source, issues or []), issues is not None))
            batch.weight += (len(source) + _WEIGHT_OF_A_FILE) * (1 if issues is None else _WEIGHT_OF_CACHED)
            if batch.weight >= BATCH_WEIGHT:
                yield batch
                batch = _Batch()
        if batch.files:
            yield batch

    def _completed(self, batch: _Batch, outcomes: Iterator[Outcome]) -> Iterator[Checked]:
        for file, known in batch.files:
            outcome = file.issues if known else next(outcomes)
            if isinstance(outcome, str):
                self._console.error(outcome)
                continue
            if self._cache and not known:
                self._cache.put(file.input, file.data, outcome)
            try:
                yield self._on_changed_lines(file._replace(issues=outcome))
            except LexlingError as error:
                self._console.error(error)

    def _on_changed_lines(self, file: Checked) -> Checked:
        if not self.changes or not file.issues:
            return file
        lines = self.changes.lines(file.input, file.source)
        return file._replace(issues=[i for i in file.issues if not lines.isdisjoint(range(i.line, i.end_line + 1))])


@cache
def _reviewer() -> "Reviewer":
    from lexling.project.review import Reviewer

    keep_freed_memory()
    return Reviewer()


def check_sources(sources: Sequence[tuple[Input, str]]) -> list[Outcome]:
    if not sources:
        return []
    reviewer = _reviewer()
    try:
        reports = reviewer.review_many([(item.parse(source), item.project) for item, source in sources])
    except ModelError:
        raise
    except Exception as error:
        message, is_ours = describe(error), not isinstance(error, LexlingError | MemoryError)
    else:
        return [locate(source, reported) for (_, source), reported in zip(sources, reports, strict=True)]
    # Only now has the traceback let go of the memory that the attempt took.
    if half := len(sources) // 2:  # find the file at fault, and check the others
        return check_sources(sources[:half]) + check_sources(sources[half:])
    item = sources[0][0]
    if is_ours:
        _require_working_checker(item)
    return [message if message.startswith(f"{item.name}: ") else f"{item.name}: {message}"]


def _require_working_checker(item: Input) -> None:
    """Say once that the installation is broken, instead of blaming every file in turn."""
    try:
        _reviewer().review(item._replace(name="", format="text").parse("This is an ordinary sentense."), item.project)
    except Exception as error:
        raise ModelError(f"nothing can be checked; reinstall Lexling: {describe(error)}") from error
