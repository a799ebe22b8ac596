"""One tree of the tiny game, written out in each format."""

from treegen import Tree


def exported(data, format, depth=None):
    return Tree(data).export(format, depth=depth)


PATHS = """\
crane
crane,bumpy
crane,bumpy,sissy
crane,bumpy,dumpy
crane,bumpy,dumpy,jumpy
crane,rebut
crane,react
crane,trace
crane,cigar
"""

SELBY = """\
crane BBBBB1 bumpy BBBBG2 sissy GGGGG3
                   BGGGG2 dumpy BGGGG3 jumpy GGGGG4
                                GGGGG3
                   GGGGG2
      BYBBY1 rebut GGGGG2
      GGGGG1
      GYYBB1 cigar GGGGG2
      YGGBG1 trace GGGGG2
      YYGBY1 react GGGGG2
"""

OLSON = """\
{"guess": "crane", "map": {
  "22222": "crane",
  "00000": {"guess": "bumpy", "map": {
    "22222": "bumpy",
    "00002": "sissy",
    "02222": {"guess": "dumpy", "map": {"22222": "dumpy", "02222": "jumpy"}}}},
  "01001": "rebut",
  "11201": "react",
  "12202": "trace",
  "21100": "cigar"}}
"""
