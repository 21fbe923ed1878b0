"""What the results of analysis have in common."""

from hashlife.support.text import Readable


class Result:
    """Gives a dataclass a repr for integers of any size, without the fields that do not apply.

    A stored result may lack the newer fields. They then have their default, which must be None.
    """

    def __repr__(self) -> str:
        shown = Readable()
        vars(shown).update((name, value) for name, value in vars(self).items() if value is not None)
        return type(self).__name__ + repr(shown).removeprefix(Readable.__name__)
