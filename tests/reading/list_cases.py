"""Lists of past answers, with what they give. Python's reader and the static site's both run them."""

import json
import random
from typing import NamedTuple

WORDS = ("cigar", "rebut", "march")
DAYS = ("2021-06-19", "2021-06-20", "2021-06-21")
RECORDS = [
    {"id": number, "day": day, "w": word, "by": "staff"}
    for number, (day, word) in enumerate(zip(DAYS, WORDS, strict=True))
]

SHAPES = [
    json.dumps(document, indent=indent)
    for indent in (None, 1)
    for document in (
        {"metadata": {"language": "en"}, "words": [{"word": word, "tier": "daily"} for word in WORDS]},
        {word: {"date": day, "number": 0} for word, day in zip(WORDS, DAYS, strict=True)},
        {word: {"kind": "thing", "level": "easy"} for word in WORDS},
        {word: ["a meaning", "smoke", "to"] for word in WORDS},
        {"version": 2, "data": dict.fromkeys(WORDS, "a meaning")},
        {"status": "ok", "data": {"results": RECORDS}},
        {day: {"solution": word, "editor": "staff"} for word, day in zip(WORDS, DAYS, strict=True)},
        dict(zip(("monday", "tuesday", "wednesday"), WORDS, strict=True)),
        {"2021": WORDS[:2], "2022": WORDS[2:]},
        {"c": ["cigar"], "r": ["rebut"], "m": ["march"]},
        [{"month": "June", "words": WORDS[:2]}, {"month": "July", "words": WORDS[2:]}],
        {"solutions": WORDS, "guesses": ["aahed", "aalii", "aargh", "aarti"]},
        {"name": "mine", "tags": ["daily"], "wordList": WORDS},
        {"word": dict(enumerate(WORDS)), "date": dict(enumerate(DAYS))},
        {"columns": ["date", "word"], "data": list(zip(DAYS, WORDS, strict=True))},
        RECORDS,
    )
] + [
    "\n".join(map(json.dumps, RECORDS)),
    '{"words": [{"word": "cigar", "note": "a,]",}, {"word": "rebut"}, {"word": "march"},\n],\n}',
    "Wordle #0, Saturday, March 19, 2022: CIGAR\nWordle #1, Sunday, March 20, 2022: REBUT\n"
    "Wordle #2, Friday, April 1, 2022: MARCH",
    "March 5 2022 cigar\nApril 6 2022 rebut\nApril 7 2022 march",
    "March 5 cigar\nSunday March 6 rebut\nApril 7, 2022 march",
    "#0 CIGAR (Jun 19)\n#1 REBUT (Jun 20)\n#2 MARCH (Jun 21)",
    "[2021-06-19] cigar\n[2021-06-20] rebut\n[2021-06-21] march",
    "| Date | Answer |\n| --- | :-- |\n| March 5 | cigar |\n| March 6 | rebut |\n| March 7 | march |",
    "Tag\tLösung\tStufe\n19.6.\tcigar\tleicht\n20.6.\trebut\tleicht\n21.6.\tmarch\tschwer",
    "2021-06-19,cigar\n2021-06-20,rebut\nmarch",
    "#,Opener,Answer\n0,crane,cigar\n1,slate,rebut\n2,adieu,march",
    "| # | Opener | Answer |\n| 0 | crane | cigar |\n| 1 | slate | rebut |\n| 2 | adieu | march |",
    "Day,Starting Word,Wordle\n1,crane,cigar\n2,slate,rebut\n3,adieu,march",
    "date,guess,word\n19.6.,crane,cigar\n20.6.,slate,rebut\n21.6.,adieu,march",
    "19.6. CIGAR 4/6 (start: crane)\n20.6. REBUT 4/6 (start: slate)\n21.6. MARCH 2/6 (start: crane)",
    "March 2022\ncigar\nrebut\n\nApril 2022\nmarch",
    "March\nCIGAR\nREBUT\n\nApril\nMARCH",
    "Every answer so far: CIGAR, REBUT, MARCH",
    "CIGAR: a thing which burns\nREBUT: deny a thing\nMARCH: to walk",
    "cigar - a small thing\nrebut - to deny a thing\nmarch - to walk",
]
MARKED = [
    "word,is_used\ncigar,true\nsissy,false\nrebut,TRUE\nmarch,True",
    "Used;Word\nx;cigar\n;sissy\nx;rebut\nx;march",
    "word,used_on\ncigar,2021-06-19\nsissy,\nrebut,2021-06-20\nmarch,2021-06-21",
    "word,unused\ncigar,0\nsissy,1\nrebut,0\nmarch,0",
    "word,status\ncigar,used\nsissy,unused\nrebut,used\nmarch,used",
    "word,used\ncigar,✅\nsissy,❌\nhumph,TBD\nrebut,✔️\nmarch,✅",
    "word,used\ncigar,ja\nsissy,nein\nrebut,ja\nmarch,ja",
    "cigar,true\nsissy,false\nrebut,true\nmarch,true",
    json.dumps({"cigar": True, "sissy": False, "rebut": True, "march": True}),
    json.dumps([{"word": word, "isUsed": word != "sissy"} for word in ("cigar", "sissy", "rebut", "march")]),
]
LONE = [
    '{"metadata": {"language": "en"}, "words": [{"word": "cigar", "tier": "daily"}]}',
    '{"cigar": {"date": "2021-06-19", "number": 0}}',
    '{"id": 1, "solution": "cigar", "print_date": "2021-06-19", "editor": "staff"}',
    "Wordle #0, Saturday, March 19, 2022: CIGAR",
    "March 19 2022 cigar",
]
LOG = "2024-01-03,crane,cigar\n2024-01-04,slate,rebut\n2024-01-05,raise,march"
SHAPES += [
    *(f"date,opener,answer\n{row}\n{LOG}" for row in ("2024-01-06,,", "n/a,n/a", "2024-01-06,adieu,", ",,")),
    f"My log,,\n,,\nDate,1st guess,Today's answer\n{LOG}\nTotal,3,",
    f"date,opener,answer\n{LOG}\nJan 6, 2024,adieu,lunge\ndate,opener,answer",
    "date opener answer\n2024-01-06 adieu\n" + LOG.replace(",", " "),
    "word,rank,count\nit's,1,900\ncigar,2,800\nrebut,3,70\nmarch,4,6",
    "date,word,tries\n1.1.,cigar,3\n2.1.,rebut,X\n3.1.,march,fail",
    "2024-01-04,cigar\n2024-01-05,rebut\nNotes\n2024-01-06,march",
    "1,crane,cigar\n2,crane,rebut\n3,crane,march",
    'cigar, rebut; "march"',
    'cigar, cigar; "rebut" march',
    "So far: cigar, rebut\nmarch, march",
    "date,word\n2024-01-05,cigar\nrebut\nmarch",
    "Mon 3 Jan cigar\nTue 4 Jan rebut\nWed 5 Jan march",
    "Animals\ncigar\nrebut\nmarch",
    "June: cigar, rebut\nJuly: march",
    json.dumps({word.upper(): [[number, DAYS[number]]] for number, word in enumerate(WORDS)}),
    json.dumps([{"n": number, "w": word} for number, word in enumerate(WORDS)]),
]


class Case(NamedTuple):
    text: str
    gives: tuple[str, ...] | str
    """The words, or a pattern for the error."""
    column: str | None = None


TWO_COLUMNS = [
    (LOG, "2", "3"),
    (LOG.replace(",", " "), "2", "3"),
    (f"date,first,final\n{LOG}", "First", "final"),
    (f"date,first word,result\n{LOG}", "2", "result"),
    ("first,second\ncrane,cigar\nslate,rebut\nraise,march", "first", "second"),
    ("easy,hard\ncrane,cigar\nslate,rebut\nraise,march", "easy", "2"),
    ("| 1 | crane | cigar |\n| 2 | slate | rebut |\n| 3 | raise | march |", "2", "3"),
    ("1 tried crane, got cigar\n2 tried slate, got rebut\n3 tried raise, got march", "3", "5"),
    ("Jan 3: crane, cigar\nJan 4: slate, rebut\nJan 5: raise, march", "2", "3"),
    (json.dumps({"easy": ["crane", "slate", "raise"], "hard": WORDS}), "easy", "hard"),
    (json.dumps({"crane": "cigar", "slate": "rebut", "raise": "march"}), "keys", "values"),
    (json.dumps([line.split(",") for line in LOG.split()]), "2", "3"),
    (json.dumps([dict(zip("dab", line.split(","), strict=True)) for line in LOG.split()]), "a", "b"),
]
CASES = [
    *(Case(text, WORDS) for text in SHAPES + MARKED),
    *(Case(text, ("cigar",)) for text in LONE),
    *(Case(text, "crane in column .*, cigar in column .*--column") for text, *_ in TWO_COLUMNS),
    *(Case(text, ("crane", "slate", "raise"), column) for text, column, _ in TWO_COLUMNS),
    *(Case(text, WORDS, column) for text, _, column in TWO_COLUMNS),
    Case(f"date,opener,answer\n{LOG}", ("crane", "slate", "raise"), "opener"),
    Case(f"date,opener,answer\n{LOG}", r"no column word, but column 1 \(date\), column 2 \(opener\)", "word"),
    Case("1,crane,cigar\n2,raise,march", "several columns"),
    Case("crane,cigar\nslate,rebut", ("cigar", "rebut"), "2"),
    Case("date,opener,answer\n2024-01-06,raise,", ()),
    Case('[{"opener": "raise", "answer": null}]', ()),
    Case("word,used\nice cream,no\ncigar,yes\nrebut,no", ("cigar",)),
    *(
        Case(f"{log}\nbound, mound, zesty", (*WORDS, "bound", "mound", "zesty"))
        for log in (
            f"date,opener,answer\n{LOG}",
            "1.1.,cigar\n2.1.,rebut\n3.1.,march",
            "1 cigar\n2 rebut\n3 march",
        )
    ),
    Case(f"date,opener,answer\n{LOG}\ntoday,adieu,lunge", "'today,adieu,lunge' could be a row, or a list"),
    Case(f"date,opener,answer\n{LOG}\ntoday,adieu,", "could be a row, or a list"),
    Case('{"used": ["cigar", "rebut"], "unused": ["sissy", "humph"]}', WORDS[:2]),
    Case('{"words": ["cigar",', "not valid JSON"),
]

_HEADERS = [
    "date,opener,answer",
    "answer,opener,date",
    "opener,answer",
    "number,date,word,tries",
    "word,count",
    "word,used",
    "date,solution,note",
]
_ODD_CELLS = ["", "", "n/a", "?", "-", "ice cream", "2024-02-01", "7"]
_ODD_LINES = ["", "My Wordle log", "Total", "Source: the paper", "February 2024", "still to play", "n/a"]


def disturbed_table(dice: random.Random, pool: list[str]) -> tuple[str, set[str], set[str]]:
    """A table or log with one row added, moved or blanked; its words; and those that may go with that row."""
    header, count = dice.choice(_HEADERS).split(","), dice.randrange(3, 15)
    words, openers = (drawn := dice.sample(pool, 2 * count))[:count], drawn[count:]
    own = next(at for at, name in enumerate(header) if name in ("answer", "word", "solution"))
    day = dice.choice(["2024-01-{:02}", "Jan {} 2024", "{}.1.2024"])
    rows = [
        [
            {"date": day.format(at + 1), "opener": opener, "used": "yes", "note": "a close one"}.get(name)
            or (word if place == own else str(dice.randrange(1, 900)))
            for place, name in enumerate(header)
        ]
        for at, (word, opener) in enumerate(zip(words, openers, strict=True))
    ]
    is_figures = "note" not in header and bool({"date", "count"} & set(header))
    sign = dice.choice([",", ", ", ";", "\t", " | ", *([" "] if is_figures else [])])
    rows = [header, *rows] if "opener" in header or dice.randrange(2) else rows
    at, change = dice.randrange(len(rows)), dice.choice(["add", "add line", "move", "blank"])
    at, touched = (
        at or int(header == ["opener", "answer"]),
        set(),
    )  # Headless, that one is a plain list.
    if change == "move":
        touched = {rows[at][own]}
        rows.insert(dice.randrange(len(rows)), rows.pop(at))
    elif change == "blank":
        touched = {rows[at][own]}
        rows[at] = [dice.choice(["", cell]) if sign != " " else "" for cell in rows[at]]
    else:
        cells = dice.choices(_ODD_CELLS, k=dice.randrange(1, len(header) + 2))
        rows.insert(
            at + dice.randrange(2), cells if change == "add" and sign != " " else [dice.choice(_ODD_LINES)]
        )
    return "\n".join(map(sign.join, rows)), set(words), touched
