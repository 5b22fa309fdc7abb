"""Compiles LaTeX for the tests. `make test` runs this module, which installs TeX Live's core if need be."""

import os
import shutil
import subprocess
import sys

from tests.support import apt

PACKAGES = ("texlive-latex-base", "texlive-latex-recommended")  # the second has booktabs
MISSING = "pdflatex with booktabs was not found, so tables cannot be compiled: install TeX Live"
DOCUMENT = r"""\documentclass{article}
\usepackage{booktabs,graphicx,url}
\begin{document}
\input{table}
\nocite{*}\bibliographystyle{plain}\bibliography{table}
\end{document}
"""


def is_installed():
    if not (shutil.which("pdflatex") and shutil.which("kpsewhich")):
        return False
    return subprocess.run(["kpsewhich", "booktabs.sty"], capture_output=True, check=False).returncode == 0


def compile_paper(folder):
    """Typeset a folder's table.tex and table.bib, and give LaTeX's and BibTeX's logs."""
    import pytest

    if not is_installed():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(MISSING)
    (folder / "paper.tex").write_text(DOCUMENT)
    latex = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "paper"]
    for command in (latex, ["bibtex", "paper"], latex):
        done = subprocess.run(
            command, cwd=folder, capture_output=True, text=True, errors="replace", check=False
        )
        assert done.returncode == 0, done.stdout
    return done.stdout + (folder / "paper.blg").read_text()


if __name__ == "__main__" and not is_installed():
    if apt.is_usable():
        print("Installing TeX Live for the test that compiles a table", flush=True)
        apt.update()
        apt.install(*PACKAGES)
    if not is_installed():
        print(f"WARNING: {MISSING}", file=sys.stderr)
