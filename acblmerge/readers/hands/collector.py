"""Gathers a file's deals into one set, and says which boards had to be left out."""

from acblmerge.model.phrases import board_list
from acblmerge.model.sources import DealtBoard
from acblmerge.support import limits
from acblmerge.support.problems import InputError, Problems

_HIGHEST_NUMBER = 9999
_MOST_LISTED = 5
_EXPORT_AGAIN = "Export the hand record again from your dealing program."


class Collector:
    def __init__(self, name: str) -> None:
        self._name = name
        self._boards: dict[int, DealtBoard] = {}
        self._faults: dict[int, str] = {}
        self._conflicts: set[int] = set()
        self._unnumbered = 0
        self._records = 0
        self._stray_line: int | None = None

    def add(self, board: DealtBoard) -> None:
        """Take a board. It may come once for each table, but always with the same deal."""
        if self._admit(board.number) and self._boards.setdefault(board.number, board).deal != board.deal:
            self._conflicts.add(board.number)

    def reject(self, number: int, fault: str) -> None:
        if self._admit(number):
            self._faults.setdefault(number, fault)

    def stray_text(self, line: int) -> None:
        self._stray_line = self._stray_line or line

    def _admit(self, number: int) -> bool:
        self._records += 1
        usable = 1 <= number <= _HIGHEST_NUMBER
        is_new = usable and number not in self._boards and number not in self._faults
        if self._records > limits.DEAL_RECORDS or (
            is_new and len(self._boards) + len(self._faults) >= limits.BOARDS
        ):
            raise too_many_boards(self._name)
        self._unnumbered += not usable
        return usable

    def finish(self, problems: Problems) -> tuple[DealtBoard, ...]:
        """As `boards`, for a file that is of no use without any."""
        if self._boards.keys() - self._conflicts:
            return self.boards(problems)
        if self._conflicts:
            raise InputError("deals-conflict", self._conflict_message())
        cause = ""
        if self._faults:
            number = min(self._faults)
            cause = f" (board {number}: {self._faults[number]})"
        raise InputError("hands-empty", f"{self._name} holds no complete deal{cause}. {_EXPORT_AGAIN}")

    def boards(self, problems: Problems) -> tuple[DealtBoard, ...]:
        """The sound boards in order, with a warning for whatever was left out."""
        self._warn_of_faults(problems)
        if self._conflicts:
            problems.warn("deals-conflict", self._conflict_message())
        if self._unnumbered:
            deals = "a deal" if self._unnumbered == 1 else f"{self._unnumbered} deals"
            problems.warn(
                "deal-unnumbered",
                f"{self._name} has {deals} without a board number, which cannot be shown. {_EXPORT_AGAIN}",
            )
        if self._stray_line:
            problems.warn(
                "hands-stray-text",
                f"{self._name}, line {self._stray_line}: this text is not part of a deal, and was skipped. "
                "If every board has its hands, there is nothing to do.",
            )
        return tuple(self._boards[number] for number in sorted(self._boards.keys() - self._conflicts))

    def _warn_of_faults(self, problems: Problems) -> None:
        numbers = sorted(self._faults)
        for number in numbers[:_MOST_LISTED]:
            outcome = (
                "The file's other, complete deal for this board is used."
                if number in self._boards and number not in self._conflicts
                else "This deal is left out."
            )
            problems.warn(
                "deal-incomplete",
                f"{self._name}, board {number}: {self._faults[number]}. {outcome} {_EXPORT_AGAIN}",
            )
        if rest := numbers[_MOST_LISTED:]:
            problems.warn(
                "deal-incomplete",
                f"{self._name} also has an incomplete deal for {board_list(rest)}. {_EXPORT_AGAIN}",
            )

    def _conflict_message(self) -> str:
        return (
            f"{self._name} has different deals for {board_list(self._conflicts)}, and nothing says "
            "which was played, so all are left out. Export each set of deals to a file of its own."
        )


def too_many_boards(name: str) -> InputError:
    return InputError(
        "hands-too-many",
        f"{name} holds more than {limits.BOARDS:,} deals. Export only the deals of this game.",
    )


def check_length(text: str, name: str) -> None:
    if text.count("\n") > limits.HAND_RECORD_LINES:
        raise InputError(
            "hands-too-many",
            f"{name} has more than {limits.HAND_RECORD_LINES:,} lines. Export only the deals of this game.",
        )
