"""What a player may write on a sheet, and its limits."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, get_args

from rules.campaign.character import (
    ABILITIES,
    ATTRIBUTES,
    RANGES,
    Calling,
    Character,
    Experience,
    Trait,
)
from rules.campaign.house import OUR_HOUSE, House
from rules.campaign.names import Word, choose, choose_many, fold, split_list, tidy
from rules.refusal import Refusal
from rules.request import Request

HIGHEST_RATING = 200
_RATING = re.compile(r"(\D+?)[\s:=]*(\d{1,4}|none|off)\s*%?", re.IGNORECASE)
_LABELLED_SCORE = re.compile(r"([a-z]{3})[a-z]*[\s:=]*(\d+)", re.IGNORECASE)


class Sheet(Request):
    """None leaves a field as it is."""

    STR: int | None = None
    DEX: int | None = None
    CON: int | None = None
    INT: int | None = None
    WIS: int | None = None
    CHA: int | None = None
    hp: int | None = None
    max_hp: int | None = None
    level: int | None = None
    experience: Experience | None = None
    calling: Calling | None = None
    climb_percent: int | None = None
    move: int | None = None
    save_death: int | None = None
    save_paralysis: int | None = None
    ac: int | None = None
    skills: str | None = None
    percentiles: str | None = None
    traits: str | None = None

    def written_on(self, character: Character, house: House = OUR_HOUSE) -> Character:
        fields: dict[str, Any] = self.model_dump(
            include={*RANGES, "experience", "calling"}, exclude_none=True
        )
        for name, (low, high) in RANGES.items():
            if not low <= fields.get(name, low) <= high:
                label = "HP" if name == "hp" else name.replace("_", " ")
                raise Refusal(f"{label} runs from {low} to {high}, so it cannot be {fields[name]}.")
        scores = {ability: fields.pop(ability) for ability in ABILITIES if ability in fields}
        maximum = fields.setdefault("max_hp", max(character.max_hp, self.hp or 0))
        if self.hp is not None and self.hp > maximum:
            raise Refusal(f"HP {self.hp} is over the maximum of {maximum}.")
        fields.setdefault("hp", min(character.hp, maximum))
        if self.skills is not None:
            known = (*house.skills, *dict(character.skills))
            fields["skills"] = _rated(self.skills, character.skills, known, "skill")
        if self.percentiles is not None:
            set_before = character.percentiles
            fields["percentiles"] = _rated(self.percentiles, set_before, ATTRIBUTES, "attribute")
        if self.traits is not None:
            spelled = re.sub("(?i)armor", "armour", self.traits)
            fields["traits"] = choose_many(spelled, get_args(Trait), "trait")
        return replace(character, scores=replace(character.scores, **scores), **fields)


def _rated(
    text: str, before: tuple[tuple[Word, int], ...], known: Iterable[Word], what: str
) -> tuple[tuple[Word, int], ...]:
    """'foraging 70, packing none' over the earlier ratings. Just 'none' clears them all."""
    if fold(text) == "none":
        return ()
    words, ratings = tuple(known), dict(before)
    for part in split_list(text):
        match = _RATING.fullmatch(part)
        if not match or (match[2].isdigit() and int(match[2]) > HIGHEST_RATING):
            raise Refusal(
                f"Write each {what} with a number up to {HIGHEST_RATING}, such as"
                f" “{words[0]} 60”, with commas between them. I could not read “{part[:40]}”."
            )
        name = choose(match[1], words, what)
        ratings.pop(name, None)
        if match[2].isdigit():
            ratings[name] = int(match[2])
    return tuple(ratings.items())


def parse_scores(line: str) -> dict[str, int]:
    """'13 12 11 10 9 8', or 'STR 13, DEX 12' with the rest left to roll."""
    typed = tidy(line)
    labelled = [(name.upper(), int(score[:9])) for name, score in _LABELLED_SCORE.findall(typed)]
    numbers = re.findall(r"\d+", typed)
    if labelled and len(dict(labelled)) == len(numbers) and {*dict(labelled)} <= {*ABILITIES}:
        return dict(labelled)
    if typed and (len(numbers) != len(ABILITIES) or re.search(r"[^\d\s,;/|]", typed)):
        raise Refusal(
            f"Write six scores in the order {' '.join(ABILITIES)}, such as 13 12 11 10 9 8, or"
            f" leave the line blank to roll them. You wrote “{typed[:100]}”."
        )
    return {ability: int(n[:9]) for ability, n in zip(ABILITIES, numbers, strict=False)}
