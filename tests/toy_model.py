"""A tiny random backbone and a toy question that it can learn, so that tests need no download."""

import csv
from itertools import product
from pathlib import Path

FRUIT = ("apple", "pear", "plum", "fig")
TOOLS = ("saw", "drill", "hammer", "axe")
FILLERS = [f"w{n}" for n in range(12)]
QUESTION = """\
question: edible
version: 1
wording: Can it be eaten?
inputs: {thing: {description: What it is.}}
holds: It is food.
fails: It is not food.
cannot_be_told: It is not named.
ladder: [100, 80]
"""


def write_backbone(folder, seed=0):
    import torch
    from tokenizers import Tokenizer, models, pre_tokenizers, processors
    from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

    words = ["[PAD]", "[CLS]", "[SEP]", "[UNK]", "it", "is", "food", ".", *FRUIT, *TOOLS, *FILLERS]
    tokenizer = Tokenizer(models.WordLevel({word: n for n, word in enumerate(words)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.TemplateProcessing(
        "[CLS] $A [SEP]", "[CLS] $A [SEP] $B:1 [SEP]:1", [("[CLS]", 1), ("[SEP]", 2)]
    )
    torch.manual_seed(seed)
    config = DebertaV2Config(
        vocab_size=len(words),
        hidden_size=48,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=48,
        pooler_hidden_size=48,
        relative_attention=True,
        position_buckets=64,
        position_biased_input=False,
        pos_att_type=["p2c", "c2p"],
        share_att_key=True,
        norm_rel_ebd="layer_norm",
        initializer_range=0.1,
        id2label={0: "entailment", 1: "not_entailment"},
    )
    DebertaV2ForSequenceClassification(config).save_pretrained(folder)
    tokenizer.save(str(Path(folder) / "tokenizer.json"))
    return Path(folder)


def rows(start, stop):
    """Return labelled rows. Ranges that do not overlap share none."""
    found = []
    for a, b in list(product(FILLERS, repeat=2))[start:stop]:
        found += [("holds", f"{a} {word} {b}") for word in FRUIT]
        found += [("fails", f"{a} {word} {b}") for word in TOOLS]
        found.append(("cannot_be_told", f"{a} {b} {a}"))
    return found


def write_rows(path, labelled, header=("label", "thing")):
    with Path(path).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *labelled])
    return path
