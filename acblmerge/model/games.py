"""A results file with the files that belong to it, merged and checked."""

from dataclasses import dataclass

from acblmerge.model.events import Event
from acblmerge.model.sources import Role, Source
from acblmerge.support.problems import Problem


@dataclass(frozen=True, slots=True)
class Companion:
    """A file that was chosen for one event of a game, and why."""

    source: Source
    role: Role
    address: str
    sections: tuple[str, ...]
    circumstance: str  # a phrase for the director, such as "same date"
    evidence: str = ""  # another, such as "the deals fit the scores"
    confirmed: bool = True  # its content shows that it belongs
    compared: int = 0  # its contracts that could be set against this event's scores
    agreeing: int = 0

    @property
    def reason(self) -> str:
        share = "all" if self.agreeing == self.compared else self.agreeing
        tally = f"{share} of its {self.compared} contracts give the official scores" if self.compared else ""
        return ", and ".join(filter(None, (self.circumstance, self.evidence, tally)))


@dataclass(frozen=True, slots=True)
class Game:
    results: Source
    events: tuple[Event, ...]  # with contracts and deals; not yet analysed
    companions: tuple[Companion, ...] = ()
    doubtful_hands: tuple[Source, ...] = ()  # seemed meant for this game, but do not fit or tie with another
    problems: tuple[Problem, ...] = ()  # everything to say about this game and its files


@dataclass(frozen=True, slots=True)
class Assembly:
    games: tuple[Game, ...]  # from the earliest; no two events share an address
    problems: tuple[Problem, ...] = ()  # about files that belong to no game

    @property
    def all_problems(self) -> tuple[Problem, ...]:
        return (*self.problems, *(problem for game in self.games for problem in game.problems))
