"""`choose`, with each backend, and the measures of its suite."""

import contextlib
from itertools import permutations

import pytest

import openassert
import toy_model
from openassert import InputError, UsageError
from openassert.judgment import backbone as backbones
from openassert.judgment import layers, weights
from openassert_evaluations.suites.classification import measures

OPTIONS = {"holds": "apple pear", "fails": "saw drill", "cannot_be_told": "it is"}


@pytest.fixture(scope="module")
def head(backbone, tmp_path_factory):
    path = tmp_path_factory.mktemp("head") / "kind.safetensors"
    examples = [(text, label) for label, text in toy_model.rows(0, 60)]
    assert openassert.train_choice(examples, "Which?", path, model=backbone) > 0.9
    return path


@pytest.mark.parametrize("backend", ["keywords", "backbone", "head"])
def test_the_order_of_options_cannot_matter(backend, backbone, head):
    given = {"backend": backend, "model": backbone, "head": head if backend == "head" else None}
    for state in ("w9 saw w9", "w1"):
        first, *others = (
            openassert.choose({"document": {"text": state}}, "Which?", dict(order), **given)
            for order in permutations(OPTIONS.items())
        )
        assert all(other == first for other in others)
        best, second, least = sorted(first.probabilities.values(), reverse=True)
        assert (best + second + least, first.margin) == pytest.approx((1, best - second))


def test_keywords_and_a_head_find_the_option(head):
    assert openassert.choose("A new drill", "Which?", OPTIONS).choice == "fails"
    assert openassert.choose("nothing known", "Which?", OPTIONS).margin == 0
    made = openassert.choose("w11 fig w11", "Which?", ["fails", "holds"], head=head)
    assert (made.choice, list(made.probabilities)) == ("holds", ["fails", "holds"])


def test_more_examples_do_not_favour_an_option(backbone, tmp_path):
    # Unknown words all read alike, so that only the counts could tell these apart.
    examples = [(f"x{n}", "few" if n % 10 == 0 else "many") for n in range(200)]
    openassert.train_choice(examples, "Which?", head := tmp_path / "head", model=backbone)
    assert openassert.choose("x", "Which?", ["few", "many"], head=head).margin < 0.1


@pytest.mark.parametrize(
    ("state", "question", "options", "fault"),
    [
        ("w1", "Which?", ["holds"], UsageError),
        ("w1", "Which?", ["holds", "holds"], UsageError),
        ("w1", "Which?", "ab", UsageError),
        ("w1", "Which?", ["holds", "new"], UsageError),
        ("w1", "Another?", OPTIONS, UsageError),
        ({"text": None}, "Which?", OPTIONS, InputError),
        ("w1 " * 2000, "Which?", OPTIONS, InputError),
    ],
)
def test_a_call_that_cannot_be_answered_is_refused(state, question, options, fault, head):
    with pytest.raises(fault):
        openassert.choose(state, question, options, head=head)


def test_measures_come_from_predictions():
    run = {"options": ["a", "b"], "groups": [0, 0, 1, 2], "right": [0, 0, 0, 1]}
    found = measures(run | {"chosen": [0, 0, 1, 1], "reversed": [0, 1, 1, 1]})
    assert (found["accuracy"], found["flips"], found["confusion"]) == (0.75, 1, [[2, 1], [0, 1]])
    assert found["macro_f1"] == pytest.approx((4 / 5 + 2 / 3) / 2)
    assert found["interval"][0] < 0.75 < found["interval"][1]


def test_sparing_positions_changes_no_feature(backbone, monkeypatch):
    model = backbones.load(*weights.locate(weights.pin_named(str(backbone))), "cpu")
    tokens = model.tokens([(" ".join(toy_model.FILLERS * n), "it is") for n in (1, 4)])
    spared = model.read(tokens, {}).features
    monkeypatch.setattr(backbones, "within_reach", lambda *_: contextlib.nullcontext())
    assert (model.read(tokens, {}).features - spared).abs().max() < 1e-5


def test_a_reading_in_two_parts_is_the_whole_reading(backbone):
    model = backbones.load(*weights.locate(weights.pin_named(str(backbone))), "cpu")
    tokens = model.tokens([("w1 fig", "it is"), ("w2 w3 saw w4", "it is")])
    whole, last = model.forward(tokens).features, slice(2 * 48)
    with layers.stopping_before(model.model, 1) as collected:
        lower = model.forward(tokens).features
    states = [each[: len(ids)] for each, (ids, _) in zip(collected[0], tokens, strict=True)]
    with layers.resuming_at(model.model, 1, states):
        resumed = model.forward(tokens).features
    assert (resumed - whole)[:, last].abs().max() < 1e-5 < (lower - whole)[:, last].abs().max()
    assert model.forward(tokens).features.equal(whole)
