"""Runs cells in a kernel as a class has it."""

import os
import subprocess

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

# A class has the pack's code and no book tooling, and our code must name its encodings.
CLASSROOM = """\
import sys, warnings
sys.meta_path[:] = [finder for finder in sys.meta_path if "editables" not in finder.__module__]
sys.modules.update(dict.fromkeys(["publish", "docutils", "myst_nb", "jupytext", "yaml"]))
warnings.filterwarnings("ignore", category=EncodingWarning)
warnings.filterwarnings("error", category=EncodingWarning, module="biaslab|selfcheck|__main__")"""


def run(cells, folder, **environment):
    """Each cell's outputs."""
    notebook = nbformat.v4.new_notebook()
    notebook.cells = [new_code_cell(code) for code in [CLASSROOM, *(cell.source for cell in cells)]]
    inherited = {key: value for key, value in os.environ.items() if key != "MPLBACKEND"}
    environment |= {"PYTHONWARNDEFAULTENCODING": "1", "OMP_NUM_THREADS": "1"}
    NotebookClient(notebook, allow_errors=True).execute(
        cwd=folder, env=inherited | environment, stderr=subprocess.DEVNULL
    )
    return [cell.outputs for cell in notebook.cells[1:]]
