"""How scripts and styles are joined, and the check that keeps them working in old browsers."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from acblmerge.model.people import name_key
from acblmerge.render import theme
from tests.conftest import missing
from tests.support.browsing import write_files

PROJECT = Path(__file__).parents[2]


def node(*arguments):
    if not shutil.which("node") or not (PROJECT / "node_modules").is_dir():
        missing("needs Node.js, and `npm install`")
    return subprocess.run(["node", *arguments], cwd=PROJECT, capture_output=True, encoding="utf-8")


@pytest.fixture
def bundled(tmp_path, monkeypatch):
    def bundled(files):
        bundle = tmp_path.name  # a bundle is made only once, so each test has its own
        write_files(
            tmp_path / "static", {p.replace("page", bundle, 1): text.encode() for p, text in files.items()}
        )
        monkeypatch.setattr(theme, "shipped", lambda name: tmp_path / name)
        return [data.decode() for data in theme.Theme(theme.Look()).assets(bundle).values()]

    return bundled


def test_modules_run_once_after_their_imports_and_keep_their_own_names(bundled):
    _, script = bundled(
        {
            "base/used.js": 'const own = "base";\nconsole.log(own);\nexport const greet = () => own;\n',
            "base/unused.js": 'console.log("unused");\n',
            "page/a.js": 'import { z as last } from "./z.js";\nconst own = "a";\nconsole.log(own, last);\n',
            "page/z.js": 'import {\ngreet} from "../base/used.js";\n//No\nexport const z = greet()+"//z";\n',
        }
    )
    assert node("-e", script).stdout.splitlines() == ["base", "a base//z"]
    assert "No" not in script


def test_the_pages_fold_a_name_as_the_build_does():
    names = [
        "Søren Ærø",
        "Łucja Żak-Wałęsa",
        "Þóra Guðrún",
        "Işık Đorđe",
        "Weiß, J. & Œuvre",
        " O’Neil  Zoë ",
        "李 明",
    ]
    script = f"""const {{ foldName }} = await import("./static/base/people.js");
        console.log(JSON.stringify({json.dumps(names)}.map(foldName)));"""
    folded = [
        "soren aero",
        "lucja zak walesa",
        "thora gudrun",
        "isik dorde",
        "weiss j oeuvre",
        "oneil zoe",
        "李 明",
    ]
    assert json.loads(node("--input-type=module", "-e", script).stdout) == folded
    assert list(map(name_key, names)) == folded


def test_styles_lose_comments_and_slack_but_no_text(bundled):
    rule = 'a > b, i :hover { content: "Best: , ; }"; width: calc(1px + 2%); } /* why */\n'
    style, _ = bundled({"page/page.css": rule})
    assert style.strip() == 'a>b,i :hover{content:"Best: , ; }";width:calc(1px + 2%)}'


def test_the_browser_check_finds_what_ios_12_lacks(tmp_path):
    too_new = {
        "a.css": [
            "p:has(a) { color: red; }",
            "p { display: flex; gap: 1px; }",
            "p { inset: 0; }",
            "p { width: clamp(1px, 2%, 3px); }",
            "p { text-decoration: underline dotted; }",
            "p { position: sticky; }",
        ],
        "a.js": [
            "document.body.replaceChildren();",
            'document.createElement("dialog");',
            'document.querySelector(":is(a, b)");',
            'addEventListener("pointerdown", () => {});',
            "new ResizeObserver(() => {});",
        ],
    }
    fine = {"a.css": "p { display: grid; gap: 1px; }", "a.js": 'document.body.append("");'}
    write_files(tmp_path, {name: "\n".join([*lines, fine[name]]).encode() for name, lines in too_new.items()})
    checked = node(".ci/browsers.js", tmp_path)
    assert checked.returncode == 1
    assert {Path(line.split(": ")[0]).name for line in checked.stderr.splitlines()} == {
        f"{name}:{number + 1}" for name, lines in too_new.items() for number in range(len(lines))
    }
