"""Loads fine-tuning files as TRL would: python bench/finetune_check.py FILE...

Needs `pip install trl datasets transformers jinja2`, and downloads one tokenizer.
"""

import sys

from datasets import load_dataset
from transformers import AutoTokenizer
from trl.data_utils import apply_chat_template, is_conversational

tokenizer = AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")

for path in sys.argv[1:]:
    rows = load_dataset("json", data_files=path, split="train")
    lengths = []
    for row in rows:
        assert is_conversational(row), row
        text = apply_chat_template({"messages": row["messages"]}, tokenizer)["text"]
        assert all(message["content"] in text for message in row["messages"]), text
        lengths.append(len(tokenizer(text)["input_ids"]))
    held_out = sum(split == "validation" for split in rows["split"])
    print(f"{path}: {len(rows)} examples, {held_out} for validation, at most {max(lengths)} tokens")
