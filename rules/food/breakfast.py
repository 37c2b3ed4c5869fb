"""One dawn's meal for those in one place: who eats what, and out of whose pack."""

from collections.abc import Sequence

from rules.campaign.character import Character
from rules.campaign.larder import HALF_MEALS_A_DAY
from rules.engine.percentile import check_attribute
from rules.engine.scene import Scene
from rules.food.supplies import Group


class DawnMeal:
    def __init__(self, scene: Scene, group: Group, eaters: Sequence[Character], dawn: int) -> None:
        self._scene, self._mess, self._eaters, self._dawn = scene, group, eaters, dawn
        self._stomachs: dict[int, bool] = {}
        self.eaten = {eater.id: 0 for eater in eaters}
        self.borrowers: set[int] = set()

    def serve(self) -> None:
        for eater in self._eaters:
            while self._is_hungry(eater) and (own := self._helping(eater, [eater])):
                self._eat(eater, *own)
        hungry = list(filter(self._is_hungry, self._eaters))
        while hungry:
            # Half a meal at a time to whoever has had least, so that a shortage is shared evenly.
            eater = min(hungry, key=lambda c: self.eaten[c.id])
            if shared := self._helping(eater, self._mess):
                self._eat(eater, *shared)
            if not shared or not self._is_hungry(eater):
                hungry.remove(eater)
        for eater in self._eaters:
            self._feast(eater)

    def _is_hungry(self, eater: Character) -> bool:
        return self.eaten[eater.id] < min(eater.larder.ration, HALF_MEALS_A_DAY)

    def _feast(self, eater: Character) -> None:
        while self.eaten[eater.id] < eater.larder.ration:
            helping = self._helping(eater, [eater]) or self._helping(eater, self._mess)
            purpose = f"to eat half meal {self.eaten[eater.id] + 1} on day {self._dawn + 1}"
            if not helping or not check_attribute(self._scene, eater, "Con", purpose):
                return
            self._eat(eater, *helping)

    def _helping(
        self, eater: Character, owners: Sequence[Character]
    ) -> tuple[Character, bool] | None:
        """Whose half meal is next, and whether it is foraged. The fullest pack gives first."""
        packs = [
            owner for owner in map(self._scene.current, owners) if self._can_spare(owner, eater)
        ]
        packs.sort(key=lambda owner: -owner.larder.total)
        wild = next((owner for owner in packs if owner.larder.foraged), None)
        if wild and self._stomachs_foraged_food(eater):
            return wild, True
        return next(((owner, False) for owner in packs if owner.larder.packed), None)

    def _can_spare(self, owner: Character, eater: Character) -> bool:
        """Someone whose clock has not reached this dawn keeps their own ration for it."""
        if owner.id != eater.id and not self._scene.may_spend(owner):
            return False
        yet_to_eat = owner.id not in self.eaten and owner.dawns_eaten < self._dawn
        return owner.larder.total > (owner.larder.ration if yet_to_eat else 0)

    def _stomachs_foraged_food(self, eater: Character) -> bool:
        if eater.id not in self._stomachs:
            purpose = f"to eat foraged food on day {self._dawn + 1}"
            self._stomachs[eater.id] = eater.skill("foraging") is not None or bool(
                check_attribute(self._scene, eater, "Psy", purpose)
            )
        return self._stomachs[eater.id]

    def _eat(self, eater: Character, owner: Character, foraged: bool) -> None:
        left = owner.larder.minus(foraged=1) if foraged else owner.larder.minus(packed=1)
        self._scene.update(owner, larder=left)
        self.eaten[eater.id] += 1
        if owner.id != eater.id:
            self.borrowers.add(eater.id)
