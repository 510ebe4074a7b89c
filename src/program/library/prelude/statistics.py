"""Averages, which are exact like everything else."""


def _listed(data):
    if _type(data) == "iterator":
        data = list(data)
    if len(data) == 0:
        _raise("StatisticsError", "mean() of no data")
    return data


def mean(data):
    data = _listed(data)
    total = sum(data)
    result = total / len(data)
    _expect_exact_mean(total, result)
    return result


def fmean(data):
    data = _listed(data)
    return float(sum(data) / len(data))
