"""Race sentiment against VADER and topic fitting against scikit-learn's LDA, in CPU time on one thread.

Needs `pip install vaderSentiment scikit-learn`. Each side's models are loaded before its clock starts.
"""

import argparse
import json
import lzma
import time
from collections.abc import Callable
from pathlib import Path

from sklearn.decomposition import LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer  # type: ignore[import-untyped]

from lexling.sentiment.classifier import sentiments
from lexling.topics.building import Document
from lexling.topics.index import Index
from lexling.topics.passages import Passage
from lexling.topics.themes import find_topics

SENTIMENT_SETS = ("dynasent-r1", "goemotions", "senti4sd", "vader-nyt", "evaluation-only/sst3")
TOPICS = 5


def texts(path: Path) -> list[str]:
    with lzma.open(path) as lines:
        return [json.loads(line)["text"] for line in lines]


def seconds(work: Callable[[], object], runs: int = 3) -> float:
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def outcome(ours: float, theirs: float) -> dict[str, float]:
    return {"lexling_s": round(ours, 3), "peer_s": round(theirs, 3), "ratio": round(theirs / ours, 1)}


def race_sentiment(data: Path) -> dict[str, float]:
    lines = [text for name in SENTIMENT_SETS for text in texts(data / f"sentiment/{name}-test.jsonl.xz")]
    vader = SentimentIntensityAnalyzer()
    return outcome(seconds(lambda: sentiments(lines)), seconds(lambda: list(map(vader.polarity_scores, lines))))


def race_topics(data: Path) -> dict[str, float]:
    """From raw text to fitted topics, on both sides."""
    articles = texts(data / "topics/evaluation-only/bbc-all.jsonl.xz")

    def ours() -> None:
        passages = ([Passage(line, 1, 0) for line in article.split("\n") if line] for article in articles)
        find_topics(Index.of(Document(str(number), 0, own) for number, own in enumerate(passages)), TOPICS)

    def theirs() -> None:
        counts = CountVectorizer(stop_words="english", min_df=5, max_df=0.6).fit_transform(articles)
        LatentDirichletAllocation(TOPICS, random_state=0).fit_transform(counts)

    return outcome(seconds(ours), seconds(theirs, runs=1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder (see docs/models.md)")
    data = parser.parse_args().data
    with threadpool_limits(1):
        print(json.dumps({"sentiment": race_sentiment(data), "topics": race_topics(data)}))


if __name__ == "__main__":
    main()
