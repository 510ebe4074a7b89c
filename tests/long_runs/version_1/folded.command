count models.py:squares m=12 n=9000 --sweep tuned --mod 998244353 --quiet
806406086
