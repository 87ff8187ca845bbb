"""The words with which a row of totals starts, in English, Spanish, French, German and Dutch."""

import re

# No child is called any of these, so whatever follows is part of the total.
_STARTS = (
    "(sub-?|grand |sous-)?totals?|totale?s|totaux|(sub|eind)?totaal|(ins)?gesamt\\w*|summe"
    "|number of|n[uú]mero de|nombre d[e'’]|effectifs?|anzahl|aantal"
    "|(class )?averages?|promedio|moyenne|durchschnitt|mittelwert|gemiddelde?"
)
# These are totals only when no other word follows.
_ALONE = "count|sum|suma|somme|mean|median"
_TOTAL = re.compile(
    rf"\W*(({_STARTS})\b.*|({_ALONE})( (children|pupils|students|rows))?[\W0-9]*)",
    re.IGNORECASE | re.DOTALL,
)


def is_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(cell[:200]))
