"""What to say of a result that the contract decided."""

from acblmerge.analysis.coaching.differences import Difference, Zone, bidding_order, game_tricks
from acblmerge.model.contracts import Doubling, Play
from acblmerge.model.phrases import counted
from acblmerge.render.event.coaching.viewpoint import Viewpoint, bid_name, strain_name
from acblmerge.render.event.coaching.words import WITH_THE_FIELD, ZONE_NAMES, Remark, number, some_of

_OF_BONUS = (Difference.STOPPED_SHORT, Difference.BID_MORE)


def about_contract(view: Viewpoint, *, alone: bool = True) -> Remark:
    """Compare the contract with the field's. `alone` is False where a clause on the tricks will follow."""
    return _Comparison(view, alone=alone).remark()


class _Comparison:
    """This table's contract beside those of its rivals: the tables that it gained on, or lost to."""

    def __init__(self, view: Viewpoint, *, alone: bool) -> None:
        split = view.split
        self._view, self._alone, self._how = view, alone, split.difference
        self._good = view.contract_part > 0
        self._suited_declarer = self._good == view.declared
        # The tricks may have undone what the contract promised.
        earned = view.earned if self._good else -view.earned
        self._large = abs(view.contract_part) >= view.large and earned >= view.notable
        self._rivals = [rival for rival in split.rivals if isinstance(rival, Play)]
        self._zones = {Zone.of(rival.contract) for rival in self._rivals}
        self._failed = sum(rival.overtricks < 0 for rival in self._rivals)
        self._tables = some_of(len(split.rivals), split.other_tables)
        self._mostly = "" if all(margin * view.contract_part > 0 for margin in view.margins) else "mostly "

    def remark(self) -> Remark:
        view, split = self._view, self._view.split
        if 2 * len(split.alike) >= split.other_tables:
            return self._with_the_field(f"like most of the field, {view.declarers} played {view.name}")
        if self._how in _OF_BONUS and 2 * split.same_bonus > split.other_tables:
            zone = Zone.of(view.play.contract)
            bonus = ZONE_NAMES[zone] if zone is Zone.GAME else f"a {ZONE_NAMES[zone]}"
            return self._with_the_field(f"{view.declarers} were in {bonus}, like most of the field")
        found = None
        match self._how:
            case Difference.STOPPED_SHORT:
                found = self._stayed_out() if self._suited_declarer else self._stopped_short()
            case Difference.BID_MORE if view.made == self._suited_declarer:
                found = self._reached() if view.made else self._too_high()
            case Difference.OTHER_STRAIN:
                found = self._other_strain()
            case Difference.BOUGHT_CHEAPLY:
                found = self._bought_cheaply()
            case Difference.OUTBID:
                found = self._outbid()
            case Difference.DOUBLED | Difference.UNDOUBLED:
                found = self._plainly(self._doubling_label())
            case Difference.HIGHER if not self._suited_declarer:
                found = self._plainly("Too high" if view.declared else "They went high")
            case Difference.LOWER if self._suited_declarer:
                found = self._plainly("Stayed low" if view.declared else "They stayed low", self._fate)
        verdict = "Contract paid" if self._good else "Contract cost"
        return found or self._plainly(verdict if view.declared else "Their contract")

    def _bids(self, *, article: bool = False) -> str:
        """The rivals' contracts: `4♥`, `3NT or 4♥`, or what kind they were if there were many."""
        contracts = sorted((rival.contract for rival in self._rivals), key=bidding_order)
        names = list(dict.fromkeys(map(bid_name, contracts)))
        if len(names) <= 2:
            text = " or ".join(names)
        elif len({contract.strain for contract in contracts}) == 1:
            text = f"contracts in {strain_name(self._rivals[0])}"
        else:
            alike = len(self._zones) == 1 or min(self._zones) is Zone.SLAM
            kind = f"{ZONE_NAMES[min(self._zones)]}s" if alike else "contracts"
            text = f"other {kind}" if self._how is Difference.OTHER_STRAIN else kind
        return f"the {text}" if article else text.replace("contracts in", "in")

    def _did(self) -> str:
        """What the rivals did, as in `bid game`."""
        view, zones = self._view, self._zones
        match self._how:
            case Difference.OPENED:
                return "passed it out"
            case Difference.STOPPED_SHORT if Zone.GAME in zones:
                return "bid game or slam" if len(zones) > 1 else "bid game"
            case Difference.STOPPED_SHORT:
                return "bid slam" if Zone.SLAM in zones else "bid a grand slam"
            case Difference.BID_MORE if len(zones) > 1:
                return "stopped lower"
            case Difference.BID_MORE:
                return f"stopped in {('a partscore', 'game', 'a small slam')[min(zones)]}"
            case Difference.DOUBLED:
                plain = all(rival.contract.doubling is Doubling.NONE for rival in self._rivals)
                return "played undoubled" if plain else "did not redouble"
            case Difference.UNDOUBLED:
                again = view.play.contract.doubling is not Doubling.NONE
                did = "played" if self._failed else "made"
                return f"{did} {self._bids()} {'redoubled' if again else 'doubled'}"
        return f"played {self._bids()}"

    @property
    def _defenders(self) -> str:
        return self._view.play.declarer.side.other.label

    @property
    def _elsewhere(self) -> str:
        if self._how in (Difference.BOUGHT_CHEAPLY, Difference.OUTBID):
            return f"{self._defenders} played {self._bids()} at {self._tables}".replace(
                "played contracts", "declared"
            )
        return f"{self._tables} {self._did()}"

    @property
    def _theirs(self) -> str:
        return f"{self._bids(article=True)} that {self._defenders} played at {self._tables}"

    @property
    def _where(self) -> str:
        return f"where {self._elsewhere}"

    @property
    def _fate(self) -> str:
        if self._failed == len(self._rivals):
            return " and went down"
        return " and mostly went down" if 2 * self._failed > len(self._rivals) else ""

    def _plainly(self, label: str, ending: str = "") -> Remark:
        return Remark(label, f"{self._view.result}, {self._where}{ending}")

    def _gift(self, label: str, text: str) -> Remark:
        """It is no gift if most of the field got it too."""
        split = self._view.split
        rare = 2 * len(split.rivals) >= split.other_tables
        return Remark("A gift", f"a gift: {text}") if self._large and rare else Remark(label, text)

    def _fixed(self, label: str, text: str) -> Remark:
        """Nobody is fixed by a contract that a good part of the field reached."""
        split = self._view.split
        rare = 3 * len(split.rivals) >= 2 * split.other_tables
        return Remark("Fixed", f"you were fixed: {text}") if self._large and rare else Remark(label, text)

    def _with_the_field(self, opening: str) -> Remark:
        return Remark(WITH_THE_FIELD, f"{opening}; {self._elsewhere}{self._fate}")

    def _stayed_out(self) -> Remark | None:
        view, bid, failed = self._view, len(self._rivals), self._failed
        if not failed:
            return None
        if failed == bid:
            at = {1: "the one table", 2: "both tables"}.get(bid, f"all {number(bid)} tables")
        else:
            at = f"{number(failed)} of the {number(bid)} tables"
        goal = ZONE_NAMES[min(self._zones)]
        fate = f"{'the ' if min(self._zones) is Zone.GRAND_SLAM else ''}{goal} went down at {at} that bid it"
        if view.declared:
            return Remark("Stayed low", f"stopping in {view.name} paid: {fate}")
        return Remark("They stayed low", f"they stopped in {view.name}, and {fate}")

    def _stopped_short(self) -> Remark | None:
        view, made = self._view, len(self._rivals) - self._failed
        if not (made and view.made):
            return None
        goal = ZONE_NAMES[min(self._zones)]
        they_bid = f"{self._tables} {self._did()}{f' and {number(made)} made it' if self._failed else ''}"
        if not view.declared:
            return self._gift("They stopped low", f"they stopped short in {view.name}, where {they_bid}")
        taken = view.play.tricks_taken
        same = self._alone and 2 * sum(rival.tricks_taken == taken for rival in self._rivals) > len(
            self._rivals
        )
        ours = f"took the same {counted(taken, 'trick')}" if same else "stopped"
        return Remark(f"Short of {goal}", f"{they_bid}; you {ours} in {view.name}")

    def _reached(self) -> Remark:
        view = self._view
        goal = "game" if Zone.of(view.play.contract) is Zone.GAME else "slam"
        text = f"{view.declarers} bid and made {view.name}, {self._where}"
        return Remark(f"{goal.title()} bid", text) if view.declared else self._fixed(f"They bid {goal}", text)

    def _too_high(self) -> Remark:
        view = self._view
        if view.declared:
            return Remark(
                "Too high", f"{view.name} was too high on this layout; {self._tables} {self._did()}"
            )
        if view.play.contract.doubling is not Doubling.NONE:
            bid = bid_name(view.play.contract)
            return Remark("Double paid", f"they got too high in {bid} and you doubled, {self._where}")
        return self._gift("They went high", f"they got too high in {view.name}, {self._where}")

    def _other_strain(self) -> Remark:
        view = self._view
        if view.declared:
            scored = f"{self._mostly}scored {'less' if self._good else 'more'}"
            label = "Strain paid" if self._good else "Another strain"
            return Remark(label, f"you were in {view.name}, {self._where} and {scored}")
        did = f"{self._mostly}did {'worse' if self._good else 'better'} for them"
        text = f"they chose {view.name}, which {did} than {self._bids(article=True)} played at {self._tables}"
        return self._gift("Their strain", text) if self._good else self._fixed("Their strain", text)

    def _bought_cheaply(self) -> Remark:
        view = self._view
        partscore = Zone.of(view.play.contract) is Zone.PARTSCORE
        if view.declared and self._good and view.made:
            return Remark("Bought it", f"you bought the contract in {view.name}, {self._where}")
        if view.declared and self._good:
            return Remark(
                "Competing paid", f"going down in {view.name} {self._mostly}cost less than {self._theirs}"
            )
        if view.declared and view.play.tricks_taken >= game_tricks(view.play.contract.strain) and partscore:
            tricks = f"{view.play.tricks_taken} tricks, enough for game"
            return Remark(
                "Short of game", f"you stopped in {view.name} with {tricks}; {self._elsewhere}{self._fate}"
            )
        if view.declared:
            return self._plainly("Others defended", self._fate)
        if self._good:
            return Remark("Defending paid", f"defending {view.name} paid, {self._where}{self._fate}")
        if self._fate:
            return self._plainly("Others bid on", f"{self._fate} for less" if view.made else self._fate)
        label = "Sold out" if partscore and len(self._rivals) > 1 else "They bought it"
        if view.made:
            return Remark(label, f"they bought the contract in {view.name}, {self._where}")
        label = "They saved" if min(self._zones) > Zone.PARTSCORE else label
        return Remark(label, f"beating {view.name} was {self._mostly}worth less than {self._theirs}")

    def _outbid(self) -> Remark | None:
        view = self._view
        if view.made:
            text = f"{view.declarers} won the auction and made {view.name}, {self._where}"
            return (
                Remark("Won the auction" if view.declared else "Outbid", text)
                if self._suited_declarer
                else None
            )
        if self._fate:
            label = "Too high" if view.declared else "They went high"
            return None if self._suited_declarer else self._plainly(label, self._fate)
        save = max(self._zones) > Zone.PARTSCORE
        theirs = self._theirs
        if view.declared:
            labels = ("Cheap save", "Costly save") if save else ("Competing paid", "Too high")
            label, cost = (labels[0], "less") if self._good else (labels[1], "more")
            return Remark(label, f"going down in {view.name} {self._mostly}cost {cost} than {theirs}")
        if self._good:
            return Remark("Good penalty", f"beating {view.name} was {self._mostly}worth more than {theirs}")
        undoubled = view.play.contract.doubling is Doubling.NONE and view.play.overtricks < -1
        worth = f"{'undoubled ' if undoubled else ''}was {self._mostly}worth less than {theirs}"
        return Remark(
            "They saved" if save else "They bid on", f"they bid on to {view.name}, and beating it {worth}"
        )

    def _doubling_label(self) -> str:
        view = self._view
        if view.play.contract.doubling is Doubling.NONE:
            return "Not doubled"
        if view.declared:
            return "Made doubled" if view.made else "Doubled"
        return "Double paid" if self._good else "Double cost"
