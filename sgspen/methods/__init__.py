"""One training method a file."""

from sgspen.methods.dvn import DVN
from sgspen.methods.end_to_end import EndToEnd
from sgspen.methods.ge import GE
from sgspen.methods.pg import PG
from sgspen.methods.rspen import RSPEN
from sgspen.methods.sgspen import SGSPEN
from sgspen.methods.ssvm import SSVM
from sgspen.training.method import Method
from sgspen.training.optimization import Optimization

__all__ = ["DVN", "GE", "PG", "RSPEN", "SGSPEN", "SSVM", "EndToEnd", "Method", "Optimization"]
