import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "python.md"


def test_the_manuals_code_runs_as_pasted(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    exec("".join(block for block in blocks if "stable_baselines3" not in block), {})
    assert capsys.readouterr().out.startswith("escaped ")
    assert '"status": "won"' in (tmp_path / "game.json").read_text()
