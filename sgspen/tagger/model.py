"""All that labels a text."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from sgspen.rules.kinds import Python, RuleSet

if TYPE_CHECKING:
    from sgspen.networks.inputs import Inputs
    from sgspen.networks.predictor import Predictor
    from sgspen.search.rule_search import RuleSearch
    from sgspen.tagger.compiled.network import CompiledSPEN


class Model(NamedTuple):
    network: "Predictor | None"
    inputs: "Inputs | None"
    rules: dict[str, Any]
    """The rule file that it was trained from, with the labels and the token pattern."""
    usual_counts: Sequence[float] = (1.0,)
    """For each number of spans, the share of training texts in which it finds no more."""
    rule_search: "RuleSearch | None" = None
    """Set if the rules have a say when it labels new text."""
    compiled: "CompiledSPEN | None" = None
    """Labels in the network's place. If it is set, a loaded model has no `network` or `inputs`."""

    @classmethod
    def of_rules(cls, rules: RuleSet) -> "Model":
        """The rules alone, with no network."""
        from sgspen.search.rule_search import RuleSearch

        return cls(None, None, rules.to_dict(), rule_search=RuleSearch(network_weight=0.0))

    @property
    def is_trained(self) -> bool:
        return self.network is not None or self.compiled is not None

    def searched_rules(self) -> RuleSet:
        """A trained model never runs a Python rule."""
        rules = RuleSet.from_dict(self.rules)
        return rules.without(Python) if self.is_trained else rules
