"""First edition's numbers: OSRIC 2's, with OSRIC 3's monsters and magic items.

In classes.csv, THAC0 is the roll needed against AC 5, plus 5. The book's matrices repeat 20 around AC 0, so a novice
thief or magic-user has 21, which gives the printed roll against every AC from 10 to 1.
"""
