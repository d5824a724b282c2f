"""The Whoosh index, whose segments are memory-mapped arrays."""

import warnings

# Python complains of Whoosh's source when it first compiles it, which is nothing a user can act on.
warnings.filterwarnings("ignore", category=SyntaxWarning, module=r"(.*[/\\])?whoosh\b")
