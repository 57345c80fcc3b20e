import subprocess
import sys

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from recognition.dense import dense, packed

AFTER_WARMING = """
import gc
from numba.core.dispatcher import Dispatcher
from recognition.graphs.warming import warm_up
from tests.sheet import Sheet, arc, between, head, line, text

def kernels():
    found = (each for each in gc.get_objects() if isinstance(each, Dispatcher))
    return {(each.__name__, types) for each in found for types in each.signatures}

warm_up()
ready, sheet, shaft = kernels(), Sheet(), between(0j, 300 + 0j, 0.3)
for path in [arc(0), arc(300), arc(300j), *text("2", 0), shaft, head(shaft), line(30j, 270j), *text("23", 150j - 40)]:
    sheet.draw(path)
sheet.draw(line(-25 + 230j, 25 + 215j))
print(len(ready), *kernels() - ready)
"""


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.integers(0, 8) | st.integers(9, 300), st.integers(1, 140), st.integers(1, 70), st.floats(0, 1), st.booleans())
def test_a_layer_is_a_product_however_sparse_its_input(rows, inputs, outputs, share, is_half):
    rng = np.random.default_rng(rows)
    values, weight = (rng.standard_normal(shape, np.float32) for shape in ((rows, inputs), (inputs + 1, outputs)))
    values *= rng.random(values.shape) < share
    weight = weight.astype(np.float16) if is_half else weight
    expected = np.maximum(values @ weight[1:] + weight[0], 0)
    np.testing.assert_allclose(dense(values, packed(weight[1:]), packed(weight[0]), 0.0), expected, atol=1e-4)


def test_no_stroke_waits_for_the_compiler_after_warming_up():
    count, *late = subprocess.check_output([sys.executable, "-c", AFTER_WARMING], text=True).split()
    assert int(count) > 20
    assert not late
