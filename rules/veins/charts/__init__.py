"""The six failure charts, a file each: entries, how they combine, their marks and choices.

Which entries apply, by the post's rule about CON, is settled before any of them in `chart.py`.
"""

from rules.veins.charts import abseil, hard, human_limit, slope, superhuman, very_hard  # noqa: F401
