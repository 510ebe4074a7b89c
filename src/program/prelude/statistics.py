"""Averages, which are exact like everything else."""


def mean(data):
    if _type(data) == "iterator":
        data = list(data)
    if len(data) == 0:
        _raise("StatisticsError", "mean() of no data")
    return sum(data) / len(data)


fmean = mean
