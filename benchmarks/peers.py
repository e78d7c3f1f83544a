"""The reader beside what a user could pick instead, each trained on the same corpus.

    pip install -e '.[bench]'
    python -m benchmarks.peers --everyday train.txt --unseen test.txt --unseen english-test.txt

MiniLM is downloaded from Hugging Face, and takes about a quarter of an hour on one core.
--peer picks the rows whose names hold that word, and --model names another reader.
"""

import tempfile
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from typing import Any

import typer

from ml import corpus, models
from ml.evaluation import evaluate
from ml.files import read_examples, read_texts
from ml.tokenizers import mecab
from ml.types import OTHER, TAXI, Example, Message, Model

Verdicts = Callable[[Sequence[str]], list[bool]]
"""Says of each text whether it is a taxi post."""

DATA = Path(__file__).parent / "data"
MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MINILM_EPOCHS = 2


def keyword(examples: Sequence[Example], chat: Sequence[Example]) -> Verdicts:
    return lambda texts: ["택시" in text for text in texts]


def fast_text(examples: Sequence[Example], chat: Sequence[Example]) -> Verdicts:
    import fasttext

    def split(text: str) -> str:
        return " ".join(mecab().morphs(text))

    rows = [f"__label__{example.label} {split(example.text)}\n" for example in (*examples, *chat)]
    Random(0).shuffle(rows)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "train.txt")
        file.write_text("".join(rows), encoding="utf-8")
        model = fasttext.train_supervised(str(file), epoch=25, lr=0.5, wordNgrams=2, thread=1, verbose=0)
    return lambda texts: [best == [f"__label__{TAXI}"] for best in model.predict([*map(split, texts)])[0]]


def svm(examples: Sequence[Example], chat: Sequence[Example]) -> Verdicts:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    ngrams = TfidfVectorizer(analyzer="char", ngram_range=(1, 4), min_df=2, sublinear_tf=True)
    rows = [*examples, *chat]
    model = make_pipeline(ngrams, LinearSVC(random_state=0))
    model.fit([row.text for row in rows], [row.label == TAXI for row in rows])
    return lambda texts: model.predict(texts).tolist()


def minilm(examples: Sequence[Example], chat: Sequence[Example]) -> Verdicts:
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    from ml.models.hardware import best_device
    from ml.reader.fitting import batches, descend

    torch.manual_seed(0)
    random, device = Random(0), best_device()
    tokenizer = AutoTokenizer.from_pretrained(MINILM)
    model = AutoModelForSequenceClassification.from_pretrained(MINILM).to(device)
    # Four fifths of the weights, of which a corpus this size would touch one row in thirty.
    model.get_input_embeddings().requires_grad_(False)

    def logits(texts: Sequence[str]) -> Any:
        tokens = tokenizer(list(texts), padding=True, truncation=True, max_length=128, return_tensors="pt")
        return model(**tokens.to(device)).logits

    def epoch() -> list[Sequence[Example]]:
        rows = [*examples, *random.sample(chat, min(len(chat), len(examples) // 4))]
        return batches(rows, 32, lambda row: row.text, random)

    def loss(rows: Sequence[Example]) -> torch.Tensor:
        truth = torch.tensor([int(row.label == TAXI) for row in rows], device=device)
        return torch.nn.functional.cross_entropy(logits([row.text for row in rows]), truth)

    @torch.inference_mode()
    def verdicts(texts: Sequence[str]) -> list[bool]:
        found = {}
        for batch in batches(texts, 32, lambda text: text, random):
            found.update(zip(batch, logits(batch).argmax(dim=1).bool().tolist(), strict=True))
        return [found[text] for text in texts]

    for _ in descend(model, epoch, loss, epochs=MINILM_EPOCHS, learning_rate=5e-5):
        pass
    model.eval()
    return verdicts


def reader(model: Model) -> Verdicts:
    now = datetime.now(UTC)
    return lambda texts: [each.is_taxi for each in model.read([Message(text, now) for text in texts])]


PEERS = {
    "the word 택시": keyword,
    "fastText on Mecab morphemes": fast_text,
    "linear SVM on character 1- to 4-grams": svm,
    "fine-tuned MiniLM": minilm,
}


def chat_examples(files: Sequence[Path]) -> list[Example]:
    lines = corpus.everyday_lines() + [line for file in files for line in read_texts(file)]
    return [Example(line, OTHER) for line in lines]


def count_errors(verdicts: Sequence[bool], examples: Sequence[Example]) -> tuple[float, int, int]:
    """F1, false alarms and misses."""
    pairs = [(verdict, example.label == TAXI) for verdict, example in zip(verdicts, examples, strict=True)]
    found, false_alarms, misses = map(pairs.count, [(True, True), (True, False), (False, True)])
    return 2 * found / (2 * found + false_alarms + misses), false_alarms, misses


def calibration_error(scores: Sequence[float], truths: Sequence[bool]) -> float:
    """How far the scores are from the share of posts among messages that scored alike, in ten bins."""
    gaps = [0.0] * 10
    for score, truth in zip(scores, truths, strict=True):
        gaps[min(int(score * 10), 9)] += score - truth
    return sum(map(abs, gaps)) / len(scores)


def notices() -> list[str]:
    """Adverts, notices and timetables, written apart from the corpus. None is a taxi post."""
    lines = (DATA / "notices.txt").read_text(encoding="utf-8").splitlines()
    return [line.replace("\\n", "\n") for line in lines]


def main(
    test: Path = DATA / "test.jsonl",
    everyday: list[Path] | None = None,
    unseen: list[Path] | None = None,
    peer: list[str] | None = None,
    model: Path | None = None,
) -> None:
    examples, chat, posts = corpus.examples(), chat_examples(everyday or []), read_examples(test)
    quiet = {file.name: list(read_texts(file)) for file in unseen or []} | {"notices.txt": notices()}
    heads = [f"alarms in {len(lines):,} of {name}" for name, lines in quiet.items()]
    print(f"| | {' | '.join(heads)} | F1 | false alarms | misses |\n" + "| --- " * (len(heads) + 4) + "|")
    ours = models.load(model)
    for name, train in (PEERS | {"the reader": lambda *_: reader(ours)}).items():
        if peer and not any(word in name for word in peer):
            continue
        verdicts = train(examples, chat)
        f1, false_alarms, misses = count_errors(verdicts([example.text for example in posts]), posts)
        alarms = " | ".join(str(sum(verdicts(lines))) for lines in quiet.values())
        print(f"| {name} | {alarms} | {f1:.3f} | {false_alarms} | {misses} |", flush=True)

    result = evaluate(ours, posts)
    print("\nThe reader:", ", ".join(f"{name} {tally.accuracy:.1%}" for name, tally in result.fields.items()))
    scores = [each.reading.score for each in result.outcomes]
    print(f"Calibration error: {calibration_error(scores, [each.label == TAXI for each in posts]):.3f}")


if __name__ == "__main__":
    typer.run(main)
