"""The lines that stand around the states of an answer, in English, Russian and Ukrainian."""

import re

NAME = re.compile(
    r"\s*(?:name|student|group|имя|фамилия|фио|студент|группа|ім.я|прізвище|піб|група)\b[^:]{0,30}:", re.I
)
LABEL = re.compile(
    r"\s*(?:(?:an?|the|optimal|shortest|cheapest|best|final|found|expansion|visit(?:ed|ing)?|traversal|search"
    r"|bfs|dfs|ucs|a\*|кратчайший|оптимальн\w+|найденн\w+|найкоротший|знайдений) ){0,2}"
    r"(?:(?P<solution>solution|path|route|moves(?=\s*:(?!\s*[0-9]+\s*$))|решение|путь|маршрут|розв.язок|шлях)"
    r"|(?P<order>order|traversal|порядок|(?:(?:nodes|states) )?(?:expanded|explored|visited)"
    r"(?=(?: nodes| states)?\s*:(?!\s*[0-9]+\b)))|answer|ответ|відповідь)"
    r"(?! (?:cost|length|depth))(?: from \w+ to \w+)?(?P<more>(?: [^\W\d_]+){0,3})"
    r"(?P<total> ?\(?[0-9]+ \w+\)?)?[ _]*(?::|[!.]?\s*$|(?<= is) )",
    re.IGNORECASE,
)
NONE = re.compile(
    r"\W*(?:(?:there is )?no (?:solution|path)(?: found| exists)?|none|not found|unsolvable|нет(?: решения)?"
    r"|решени[ея] (?:нет|не найдено)|немає(?: розв.язку)?|розв.язку немає)\W*",
    re.IGNORECASE,
)
REMARK = re.compile(
    r"\W*(?:exercise|variant|method|algorithm|time|elapsed|memory|generated|reopened|solved|found|done|limit|bound"
    r"|threshold|depth limit|goal (?:found|reached)|(?:nodes|states) generated|open|closed|frontier"
    r"|упражнение|задание|вариант|метод|время|порождено|найден\w*|вправа|завдання|варіант|час|породжено|знайден\w*)\b"
    r"|\s*(?:#|//) +[^\W\d]",
    re.IGNORECASE,
)
ON_A_SHEET = re.compile(r"\s*+(?:(?:exercise|задание|завдання) [0-9]+(?: – .*)?|(?=.*[^\W\d_]{2})[^ ]* .*\.)\s*", re.I)
"""The title and the sentences of a task."""
START = re.compile(r"\W*(?:start|initial|начал\w*|почат\w*)(?: \w+)? ?:", re.IGNORECASE)
GOAL = re.compile(r"\W*(?:goal|target|цел\w*|ціл\w*|мета)(?: \w+)? ?:", re.IGNORECASE)
COUNTER = re.compile(r"\s*+([^\W\d_]{3}[^\d:=]{0,60})[:=] *([0-9][0-9.,]*+) ?[^\W\d_]*\s*")
