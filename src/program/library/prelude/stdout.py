"""A script's `sys.stdout`."""


def write(text, /):
    print(text, end="")


def flush():
    pass
