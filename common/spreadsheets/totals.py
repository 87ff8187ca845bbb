"""The words with which a row of totals starts, in English, Spanish, French, German and Dutch."""

import re

# No child is called any of these, so whatever follows is part of the total.
_STARTS = (
    "(sub-?|grand |sous-)?totals?|totale?s|totaux|(sub|eind)?totaal|(ins)?gesamt\\w*"
    "|number o[fn]|(grand|head) ?count|n[uú]mero de|nombre d[e'’]|effectifs?|anzahl|aantal"
    "|(class )?averages?|class mean|[0-9]+ rows"
    "|promedio|moyenne|durchschnitt|mittelwert|gemiddelde?"
)
# These are totals only when no other word follows.
_ALONE = "count|sum|suma|summe|somme|mean|median"
_COUNTED = "children|pupils|students|rows|alumnos|élèves|schüler|kinder|(der|aller|klasse) .*"
# As in “Oak total”.
_ENDS = "(sub-?)?totals?|totaal|(ins)?gesamt|anzahl|ergebnis|average"
_NAMES = {"sum", "suma", "mean"}
_TOTAL = re.compile(
    rf"\W*(({_STARTS})\b.*|(({_ALONE})( ({_COUNTED}))?|.* ({_ENDS}))[\W0-9]*)",
    re.IGNORECASE | re.DOTALL,
)


def is_also_a_name(cell: str) -> bool:
    return cell.strip().lower() in _NAMES


def is_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(cell[:200]))
