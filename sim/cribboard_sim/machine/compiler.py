"""Compiles the firmware's source so that it behaves on a desktop as it does on a board."""

import __future__

import ast
import re
from functools import cache
from types import CodeType

# Source that is only text is named by this and its path. Tools skip a name in angle brackets.
NO_REAL_FILE = "<CIRCUITPY>/"
# The rewritten code finds these among its built-ins.
IDLE = "__idle__"
POWER_CUT = "__power_cut__"
RUNNING = "__running__"

# Walking a tree is slow, so only a file that may need it is rewritten.
_MAY_NEED_REWRITING = re.compile(
    rb"async def|except\s*:|BaseException|while\b.*:(\s|#.*\n)*(pass|continue)"
)


@cache
def compiled(source: bytes, filename: str) -> CodeType:
    """A board never evaluates annotations, so libraries name things in them that it lacks."""
    program: bytes | ast.Module = source
    if _MAY_NEED_REWRITING.search(source):
        tree = compile(source, filename, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
        program = ast.fix_missing_locations(_Rewriter().visit(tree))
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(program, filename, "exec", flags, dont_inherit=True)
    return code


class _Rewriter(ast.NodeTransformer):
    def visit_While(self, loop: ast.While) -> ast.AST:
        """`while True: pass` is the usual way to keep a picture up, and must let time pass."""
        match loop:
            case ast.While(test=ast.Constant(), body=[ast.Pass() | ast.Continue() as nothing]):
                idle = ast.Expr(ast.Call(ast.Name(IDLE, ast.Load()), [], []))
                loop.body = [ast.copy_location(idle, nothing)]
        return self.generic_visit(loop)

    def visit_Try(self, attempt: ast.Try) -> ast.AST:
        """Not even a bare `except` outlives the power, nor a task's `finally` its program."""
        if attempt.finalbody:  # Python would run it whenever the abandoned task was collected.
            guarded = ast.If(ast.Name(RUNNING, ast.Load()), attempt.finalbody, [])
            attempt.finalbody = [ast.copy_location(guarded, attempt.finalbody[0])]
        if attempt.handlers:
            passes_on = ast.ExceptHandler(ast.Name(POWER_CUT, ast.Load()), None, [ast.Raise()])
            attempt.handlers.insert(0, ast.copy_location(passes_on, attempt.handlers[0]))
        return self.generic_visit(attempt)
