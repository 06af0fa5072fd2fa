"""From an index to the finished page."""

from pathlib import Path

from lexling.errors import LexlingError
from lexling.project.issues import Issue, locate
from lexling.project.projects import Projects
from lexling.project.review import Reviewer
from lexling.topics.files import OnError, OnProgress, Source, source_of
from lexling.topics.index import Index
from lexling.topics.report.facts import file_batches, gather
from lexling.topics.report.page import render


def make_report(
    index: Index,
    projects: Projects,
    title: str,
    on_error: OnError,
    on_progress: OnProgress = lambda done, total: None,
    piped: Source | None = None,
) -> str:
    """Files without prose, such as an earlier report, are left out."""
    index = index.updated(
        [], removed=[index.paths[file] for file in index.files_by_path if not index.file_lengths[file]]
    )
    reviewer, issues = Reviewer(), dict[str, list[Issue]]()
    for files in file_batches(index, index.files_by_path):
        on_progress(len(issues), 2 * index.file_count)
        documents = {}
        for path in (Path(index.paths[file]) for file in files):
            try:
                source = piped if piped and piped.path == path else source_of(path, projects)
                documents[str(path)] = source.prose(), projects.of_file(path)
            except LexlingError as error:
                on_error(error)
        reviews = reviewer.review_many(list(documents.values()))
        for (name, (prose, _)), reported in zip(documents.items(), reviews, strict=True):
            issues[name] = locate(prose.source, reported)
    return render(gather(index, issues, lambda done, total: on_progress(total + done, 2 * total)), title)
