"""What people call the parts of a graph, in English, Russian and Ukrainian."""

import re

NODE = (
    r"(?:node|vertex|vertices|state|city|cities|name|вершин|узел|узл|вузол|вузл|город|міст|пункт|состояни|стан)\w{0,2}"
)
START = r"(?:start|initial|init|source|origin|старт|начал|исходн|початок|початков)\w{0,5}"
GOAL = (
    r"(?:goal|target|final|finish|end|destination|цел[ьие]|конец|конечн|финиш|ціл[ьі]|мета|кінець|кінцев|фініш)\w{0,4}"
)
HEURISTIC = r"(?:heur|estimat|straight[ _-]line|sld|[эе]вристи|оценк|оцінк)"
TOTAL = re.compile(r"(?:(?:grand )?total|sum|итого|всего|сумма|разом|усього|всього|сума):?", re.IGNORECASE)

_H = re.compile(rf"h[12*]?(?:[ _(\[-].*)?|h(?:val|value|table)s?|(?:\w+ )?{HEURISTIC}.*", re.IGNORECASE)
_TAIL = r"(?:from|source|src|origin|start|tail|parent|откуда|из|от|источник|начало|звідки|від|з|джерело|початок)"
_HEAD = r"(?:to|target|dst|dest|destination|end|head|child|куда|в|до|цель|конец|куди|ціль|кінець)"
TAIL = re.compile(rf"{_TAIL}(?:[ _]?(?:{NODE}|id))*|{NODE}[ _]?(?:[1aа]|from)", re.IGNORECASE)
HEAD = re.compile(rf"{_HEAD}(?:[ _]?(?:{NODE}|id))*|{NODE}[ _]?(?:[2bб]|to)", re.IGNORECASE)


def names_h(text: str) -> bool:
    return bool(_H.fullmatch(text))
