count models.py:squares m=n=14 wrap=both --sweep general --mod 1000000007 --quiet
208440242
