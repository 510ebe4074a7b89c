"""Progress bars have no effect. One that goes straight into a loop is not even made."""


def _ignore(*arguments, **options):
    pass


class _Bar:
    __is_partial__ = True
    clear = _ignore
    close = _ignore
    refresh = _ignore
    reset = _ignore
    set_description = _ignore
    set_description_str = _ignore
    set_postfix = _ignore
    set_postfix_str = _ignore
    update = _ignore
    write = _ignore

    def __wrapped_items__(self):
        if self.iterable is None:
            _raise("TypeError", "this progress bar has no items")
        return self.iterable

    def __len__(self):
        return len(self.__wrapped_items__())

    def __bool__(self):
        _unsupported("the truth of a progress bar")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        pass


write = _ignore


def tqdm(iterable=None, *details, **options):
    bar = _new(_Bar)
    bar.iterable = iterable
    return bar


def trange(*bounds, **options):
    return tqdm(range(*bounds))


def _items_of_tqdm(iterable, *details, **options):
    return iterable


def _items_of_trange(*bounds, **options):
    return range(*bounds)
