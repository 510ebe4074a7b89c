prob models.py:squares m=14 n=90 --sweep tuned --float --quiet
5.55233796661e-154
