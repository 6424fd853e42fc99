import ast
from collections import Counter
from pathlib import Path

import acblmerge


def test_a_class_name_means_one_thing():
    trees = (ast.parse(path.read_bytes()) for path in Path(acblmerge.__file__).parent.rglob("*.py"))
    names = Counter(node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
