import pytest
import torch
from torch.nn.functional import conv1d

from sgspen.networks.pooling import PooledConvolution, windows_of


@pytest.mark.parametrize("variables", [1, 2, 9])
def test_values_and_gradients_are_those_of_a_convolution_and_a_maximum(variables):
    torch.manual_seed(0)
    shapes = (3, variables, 6), (3, variables, 4), (6, 4, 5)
    inputs = [torch.randn(shape, dtype=torch.float64, requires_grad=True) for shape in shapes]
    bias, values, weight = inputs
    expected = (bias + conv1d(values.mT, weight, padding=2).mT).max(1).values
    pooled, _ = PooledConvolution.apply(bias, windows_of(values, 5), weight.mT.flatten(1))
    torch.testing.assert_close(pooled, expected)

    slopes = torch.randn_like(expected)
    torch.testing.assert_close(
        torch.autograd.grad(pooled, inputs, slopes), torch.autograd.grad(expected, inputs, slopes)
    )
