"""The six failure charts, a file each: entries, how they combine, their marks and choices."""

from rules.veins.charts import abseil, hard, human_limit, slope, superhuman, very_hard  # noqa: F401
