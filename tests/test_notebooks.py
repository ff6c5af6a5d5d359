from pathlib import Path

import nbformat
import pytest
from jupyter_client import KernelManager
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    """One for all the notebooks, since importing Lightning takes longer than their cells."""
    root = tmp_path_factory.mktemp("checkout")
    (root / "configs").symlink_to(Path(__file__).parents[1] / "configs")
    (root / "notebooks").mkdir()
    manager = KernelManager(client_class="jupyter_client.AsyncKernelClient")
    manager.start_kernel(cwd=root / "notebooks")
    yield manager
    manager.shutdown_kernel(now=True)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_notebook_runs_at_small_size(path, kernel):
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell("%reset -f\n%env SGSPEN_SMALL=1"))
    client = NotebookClient(notebook, km=kernel, timeout=200)
    client.execute()
    client.kc.stop_channels()
    assert [cell for cell in notebook.cells if cell.cell_type == "code"][-1].outputs
