"""What a cell's code imports, needs, sets and may change, found without running it."""

import ast
import dis
from collections.abc import Iterator
from types import CodeType

from IPython.core.inputtransformer2 import TransformerManager

type Code = list[ast.stmt]
IMPORT = ast.Import | ast.ImportFrom
ONLY_READ = {"min", "max", "sum", "mean", "std", "cumsum", "round", "ravel", "reshape", "astype"}
ONLY_READ |= {"tolist", "items", "keys", "values"}


def statements(source: str) -> Code:
    """An import of several modules becomes one for each. Code with a syntax error has none."""
    try:
        code = ast.parse(TransformerManager().transform_cell(source)).body
        _compiled(code)
    except SyntaxError:
        return []
    return [part for each in code for part in _apart(each)]


def _apart(statement: ast.stmt) -> Code:
    if not isinstance(statement, ast.Import):
        return [statement]
    return [ast.copy_location(ast.Import([name]), statement) for name in statement.names]


def _compiled(code: Code) -> CodeType:
    code = [each for each in code if getattr(each, "module", "") != "__future__"]  # must come first
    return compile(ast.Module(code, []), "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)


def text_of(code: Code) -> str:
    return ast.unparse(ast.Module(code, []))


def nodes(code: Code) -> Iterator[ast.AST]:
    return ast.walk(ast.Module(code, []))


def packages(code: Code) -> set[str]:
    imports = [node for node in nodes(code) if isinstance(node, IMPORT)]
    return {(getattr(n, "module", None) or a.name).split(".")[0] for n in imports for a in n.names}


def names_needed(code: Code) -> set[str]:
    """Those that it reads before it sets them, as `x += 1` does."""
    return _read_first(_compiled(code))


def _read_first(bytecode: CodeType) -> set[str]:
    """Unlike the syntax tree, bytecode is in running order, and tells local names from others."""
    needed, own = set[str](), set[str]()
    for step in dis.get_instructions(bytecode):
        if step.opname == "STORE_NAME":
            own.add(step.argval)
        elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL", "DELETE_NAME"):
            needed |= {step.argval} - own
    functions = [each for each in bytecode.co_consts if isinstance(each, CodeType)]
    return needed.union(*(_read_first(each) - own for each in functions))


def names_set(code: Code) -> set[str]:
    steps = dis.get_instructions(_compiled(code))
    return {step.argval for step in steps if step.opname in ("STORE_NAME", "STORE_GLOBAL")}


def names_touched(code: Code) -> set[str]:
    """As `x.sort()`, `x[0] = 1` and `rng.shuffle(x)` touch `x`. Drawing it does not."""
    owners: list[ast.AST] = []
    for node in nodes(code):
        match node:
            case ast.Call(func=ast.Attribute(value=owner, attr=method)) if method not in ONLY_READ:
                owners += [owner, *node.args * (method == "shuffle")]
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                owners.append(node.value)
            case ast.Global(names=names):
                owners += map(ast.Name, names)
    return {n.id for owner in owners for n in ast.walk(owner) if isinstance(n, ast.Name)}


def is_only_a_definition(statement: ast.stmt) -> bool:
    """A decorator would run at once."""
    return isinstance(statement, ast.FunctionDef | ast.ClassDef) and not statement.decorator_list


def definitions(code: Code) -> dict[str, ast.stmt]:
    """The statements that make a function or a class, by its name."""
    makers = ast.FunctionDef | ast.ClassDef | ast.Lambda
    making = [each for each in code if isinstance(getattr(each, "value", each), makers)]
    return {name: each for each in making for name in names_set([each])}


def with_what_it_calls(code: Code, defined: dict[str, ast.stmt]) -> Code:
    while called := names_needed(code) & defined.keys():
        code = [*(defined[name] for name in sorted(called)), *code]
        defined = {name: each for name, each in defined.items() if name not in called}
    return code
