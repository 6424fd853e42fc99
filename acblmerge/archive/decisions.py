"""What stands decided about an event, and about the events of one batch of files."""

import datetime as dt
from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class EventDecisions:
    """They stay with the event when it is corrected, withdrawn or given another date."""

    address: str
    withdrawn: bool = False
    hold_hands: bool = False  # also those that it has yet to get
    no_hands: bool = False
    trust_hands: bool = False
    name: str = ""  # to show in place of the scoring program's
    notes: tuple[tuple[int, str], ...] = ()  # by board number; 0 is the game as a whole
    former_addresses: tuple[str, ...] = ()
    corrected: dt.datetime | None = None
    hold_unplayed: bool = False  # the boards that are still to be played are held
    game: str = ""  # what the log calls it; "" until something is decided about it

    def moved_to(self, address: str) -> "EventDecisions":
        former = {*self.former_addresses, self.address} - {address}
        return replace(self, address=address, former_addresses=tuple(sorted(former)))


@dataclass(frozen=True, slots=True)
class GameDecisions:
    """The decisions about a filed game's folder, or about loose files."""

    results: str = ""  # the name of a filed game's game file or report
    events: tuple[EventDecisions, ...] = ()
    passed_over: tuple[str, ...] = ()  # addresses in that file that another copy supplies
    # For an event about which nothing has been decided.
    hold_hands: bool = False
    trust_hands: bool = False

    @property
    def addresses(self) -> tuple[str, ...]:
        return tuple(event.address for event in self.events)

    @property
    def shown(self) -> tuple[str, ...]:
        return tuple(event.address for event in self.events if not event.withdrawn)

    @property
    def off_the_site(self) -> set[str]:
        """The addresses that have no game's page on purpose."""
        former = (address for event in self.events for address in event.former_addresses)
        return {*self.passed_over, *former, *(event.address for event in self.events if event.withdrawn)}

    def of(self, address: str) -> EventDecisions:
        listed = next((event for event in self.events if event.address == address), None)
        return listed or EventDecisions(address, hold_hands=self.hold_hands, trust_hands=self.trust_hands)
