"""`choose` on BANKING77 and CUAD, with each backend."""

from __future__ import annotations

import csv
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from openassert.judgment.choice_training import BACKBONE, train_choice
from openassert.judgment.choices import choose_each
from openassert.judgment.weights import pin_named
from openassert_evaluations.suites import classification
from openassert_evaluations.suites.common import Json, Rows, Setting

_BACKENDS = ("keywords", "backbone", "head")
_LONGEST = 1500  # characters in a training excerpt, which any backbone reads whole
_Labelled = list[tuple[str, str]]


class _Task(NamedTuple):
    name: str
    question: str
    options: dict[str, str]
    cases: _Labelled
    groups: list[str]  # cases from one source are resampled together
    training: _Labelled
    backends: tuple[str, ...] = _BACKENDS


def _tasks(setting: Setting) -> Iterator[_Task]:
    def banking(split: str) -> _Labelled:
        with setting.file(f"banking77/{split}.csv").open(encoding="utf-8", newline="") as file:
            return [(row["text"], row["category"]) for row in csv.DictReader(file)]

    def workbench(name: str, file: str, task: Json, training: _Labelled) -> _Task:
        rows = setting.lines(file)
        cases = [(row["text"], row["label"]) for row in rows]
        groups = [row.get("contract") or row["text"] for row in rows]
        return _Task(name, task["question"], task["options"], cases, groups, training)

    tasks = json.loads(setting.file("workbench_tasks.json").read_text(encoding="utf-8"))
    intents, clauses = tasks["banking_card_intent"], tasks["cuad_clause_type"]
    train, test, excerpts = banking("train"), banking("test"), []
    for row in setting.lines("cuad/clauses_train.jsonl.gz"):
        names = {"_".join(label.lower().replace("-", " ").split()) for label in row["labels"]}
        if len(own := names & clauses["options"].keys()) == 1 and len(row["text"]) <= _LONGEST:
            excerpts.append((row["text"], own.pop()))
    yield workbench("BANKING77, 8 intents", "banking77/workbench_80.jsonl", intents, train)
    yield workbench("CUAD, 5 clause types", "cuad/workbench_50.jsonl", clauses, excerpts)
    # Untrained, each of 77 options would be a reading of its own.
    every, texts = dict.fromkeys((label for _, label in train), ""), [text for text, _ in test]
    yield _Task("BANKING77", intents["question"], every, test, texts, train, ("keywords", "head"))


def predict(setting: Setting) -> Json:
    model, device, runs = setting.options.model, setting.options.device, []
    with tempfile.TemporaryDirectory() as folder:
        heads: dict[str, Path] = {}
        for task in _tasks(setting):
            if task.question not in heads:
                heads[task.question] = Path(folder, f"{len(heads)}.safetensors")
                train_choice(
                    task.training,
                    task.question,
                    heads[task.question],
                    model=model,
                    device=device,
                    progress=setting.progress,
                )
            names, states = sorted(task.options), [text for text, _ in task.cases]
            numbers = {group: at for at, group in enumerate(dict.fromkeys(task.groups))}
            for backend in task.backends:
                setting.progress(f"Choosing for {task.name} by {backend}", 0, 1)
                head = heads[task.question] if backend == "head" else None
                run: Json = {"task": task.name, "backend": backend, "options": names}
                run["groups"] = [numbers[group] for group in task.groups]
                run["right"] = [names.index(label) for _, label in task.cases]
                for order, step in (("chosen", 1), ("reversed", -1)):
                    options = dict(list(task.options.items())[::step])
                    made = choose_each(states, task.question, options, backend, head, model, device)
                    run[order] = [names.index(each.choice) for each in made]
                runs.append(run)
    about = {"backbone": pin_named(model).name, "head": pin_named(model or BACKBONE).name}
    return {"model": about, "runs": runs}


def tables(results: Json) -> dict[str, Rows]:
    summary: Rows = [("Task", "Backend", "Right", "Accuracy", "95% interval", "Macro F1", "Flips")]
    matrices = {}
    for run in results["runs"]:
        found = classification.measures(run)
        summary.append(
            (
                run["task"],
                run["backend"],
                f"{found['right']:,} / {len(run['right']):,}",
                f"{found['accuracy']:.1%}",
                "{:.1%} to {:.1%}".format(*found["interval"]),
                f"{found['macro_f1']:.3f}",
                str(found["flips"]),
            )
        )
        title = f"{run['task']}, by {run['backend']}"
        matrices[title] = classification.confusions(run["options"], found["confusion"])
    return {"Choices on public data": summary, **matrices}
