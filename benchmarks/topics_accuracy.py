"""How many of KLUE YNAT's headlines `topics` puts in their own class, for each set of query words.

    python -m benchmarks.topics_accuracy ynat.tsv [--published] [--validation]

Settings are chosen with --validation, which has query words of its own and scores every fifth headline.
The test's five sets are scored on the other four fifths. No label is used in sorting.
"""

import json
from pathlib import Path
from statistics import fmean

import typer

from ml.files import read_examples
from ml.methods import topics

QUERIES = Path(__file__).parent / "data" / "topic_queries.json"


def main(headlines: Path, published: bool = False, validation: bool = False) -> None:
    examples = read_examples(headlines)
    texts = [example.text for example in examples]
    scored = [number for number in range(len(texts)) if (number % 5 == 0) == validation]
    chosen = json.loads(QUERIES.read_text(encoding="utf-8"))
    settings = topics.PUBLISHED if published else topics.Settings()
    accuracies = []
    for queries in chosen["validation" if validation else "test"]:
        found = topics.sort_texts(texts, queries, settings, progress=lambda *_: None).classes
        query_for = dict(zip(chosen["classes"], queries, strict=True))
        accuracies.append(fmean(found[number] == query_for[examples[number].label] for number in scored))
        print(f"{accuracies[-1]:.1%}  {', '.join(queries)}", flush=True)
    print(f"{fmean(accuracies):.1%}  mean")


if __name__ == "__main__":
    typer.run(main)
