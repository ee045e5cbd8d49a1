"""The patterns of printed text, each with what it means."""

from importlib import import_module
from pkgutil import walk_packages

# Importing a module adds its rules to the grammar.
for _module in walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)
