import pkgutil
from importlib import import_module


def __getattr__(name):
    for found in pkgutil.iter_modules(__path__):
        if name in __import__("re").findall(r"^def (\w+)", open(f"{__path__[0]}/{found.name}.py").read() if not found.ispkg else "", 8):
            return getattr(import_module(f"{__name__}.{found.name}"), name)
    raise AttributeError(name)
