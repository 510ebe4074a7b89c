count models.py:squares m=14 n=900 --sweep tuned --mod 1000000007 --quiet
83950985
