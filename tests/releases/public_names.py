"""Lists the public names of a checkout's modules."""

import ast

PACKAGES = ("accounts", "games", "klondike_site", "siteconfig")


def public_names(root):
    """A line for each module: its path, and then the names that it defines or exports."""
    for path in sorted(file for package in PACKAGES for file in (root / package).rglob("*.py")):
        defined = {name for node in ast.parse(path.read_text()).body for name in _names_in(node)}
        public = sorted(name for name in defined if not name.startswith("_"))
        if public and "migrations" not in path.parts:
            module = ".".join(path.relative_to(root).with_suffix("").parts)
            yield " ".join([module.removesuffix(".__init__"), *public]) + "\n"


def _names_in(node):
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return [node.name]
        case ast.Assign([ast.Name("__all__")]):
            return ast.literal_eval(node.value)
        case ast.Assign([ast.Tuple(targets)]) | ast.Assign(targets):
            return [target.id for target in targets if isinstance(target, ast.Name)]
        case ast.AnnAssign(ast.Name(name)):
            return [name]
    return []
