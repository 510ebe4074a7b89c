count models.py:squares m=12 n=9001 --sweep tuned --mod 998244353 --quiet
301422953
