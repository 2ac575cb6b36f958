"""Objects that cannot be changed once they are made, so that tables and caches stay true."""

from typing import Any, NoReturn

from heuristics.problem import is_built_in


class Frozen:
    """An object whose attributes can be set only once."""

    _fixed: tuple[str, ...] = ()  # attributes that even a subclass cannot set again

    def __setattr__(self, name: str, value: object) -> None:
        if hasattr(self, name):
            self._refuse_to_change(name)
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        self._refuse_to_change(name)
        super().__delattr__(name)

    def _refuse_to_change(self, name: str) -> None:
        if is_built_in(type(self)) or name in self._fixed:
            raise ValueError(
                f"A {type(self).__name__} cannot be changed, so its `{name}` cannot be set. Make "
                "a new one. For other rules, write a subclass or Problem(start, is_goal, "
                "successors)."
            )


class Attributes(dict[Any, Any]):
    """What a networkx graph keeps for one node or edge. `networkx.freeze` leaves these open."""

    def freeze(self) -> None:
        """Refuse every change from now on."""
        self.__class__ = _FrozenAttributes


class _FrozenAttributes(Attributes):
    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise ValueError(
            "A route's graph cannot be changed. Edit `G = route.graph.copy()`, and make a new "
            "route from G."
        )

    __setitem__ = __delitem__ = __ior__ = update = setdefault = pop = popitem = clear = _refuse

    def __reduce__(self) -> Any:
        return type(self), (dict(self),)  # or a copy would be filled item by item, and refuse
