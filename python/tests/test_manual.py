import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_manuals_code_runs_as_pasted(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    code = blocks("python.md", "python")
    exec("".join(block for block in code if "stable_baselines3" not in block), {})
    assert capsys.readouterr().out == "escaped 67\n"
    assert '"status": "won"' in (tmp_path / "game.json").read_text()


def test_the_page_on_language_models_shows_what_its_code_prints(capsys):
    exec("".join(blocks("language-models.md", "python")), {})
    assert [capsys.readouterr().out] == blocks("language-models.md", "text")
