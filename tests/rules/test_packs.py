"""What the packs promise about themselves."""

import re

from sgspen.rules.kinds import Keywords
from sgspen.rules.loading import load_rules
from sgspen.text.bags import read_bags


def test_icd9_keywords_come_from_training_reports_or_descriptions(data_dir):
    reports = read_bags(data_dir / "medical/medical-train.arff")
    codes = {name: name for name in reports.attributes if name.startswith("Class-")}
    text = " ".join(example.text for example in reports.examples(codes))
    described = load_rules("icd9-talk").all_word_lists()
    supported = set(re.findall(r"\w+", text.lower())).union(*described)
    for rule in load_rules("icd9").rules:
        if isinstance(rule, Keywords):
            assert {*rule.words, *rule.along_with, *rule.unless} <= supported, rule.name
