import io

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from recognition.handwriting.fitting.glyphs import NEEDED
from recognition.handwriting.network import WEIGHTS
from recognition.ink.files import write_samples
from recognition.ink.sample import Sample
from recognition.management.commands.fit_handwriting import SHIP_SETS

pytest.importorskip("torch")


@pytest.mark.parametrize(
    ("roles_only", "written"), [(False, ["characters.npz", "prototypes.npz", "roles.npz"]), (True, ["roles.npz"])]
)
def test_writes_files_shaped_like_the_shipped_ones(tmp_path, roles_only, written):
    rng, folder, out = np.random.default_rng(0), tmp_path / "characters", tmp_path / "out"
    folder.mkdir()
    (tmp_path / "symbols").mkdir()
    for name in SHIP_SETS:
        samples = [Sample([rng.random((9, 2))], label) for label in NEEDED * 4]
        write_samples(samples, "jsonl", folder / f"{name}.jsonl.gz")
    call_command("fit_handwriting", folder, steps=20, labels=20, roles_only=roles_only, out=out, stdout=io.StringIO())
    assert sorted(path.name for path in out.iterdir()) == written
    for name in written:
        with np.load(WEIGHTS.with_name(name)) as shipped, np.load(out / name) as fitted:
            assert {key: fitted[key].shape for key in fitted} == {key: shipped[key].shape for key in shipped}


def test_a_missing_set_is_named_and_nothing_is_written(tmp_path):
    with pytest.raises(CommandError, match="pendigits-train"):
        call_command("fit_handwriting", tmp_path, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()
