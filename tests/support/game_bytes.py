"""Find and change parts of a game file, as damage or a rarely used feature of ACBLscore would."""

import struct

from acblmerge.readers.game_file import read_game_file
from acblmerge.support.problems import Problems
from sample_data.writers.game_file import write_game_file


class GameBytes:
    """Each method named for a block returns its offset in the file."""

    def __init__(self, *events):
        self.data = bytearray(write_game_file(events))
        self.problems = Problems()

    def get(self, offset, layout="I"):
        return struct.unpack_from(f"<{layout}", self.data, offset)[0]

    def put(self, offset, layout, *values):
        struct.pack_into(f"<{layout}", self.data, offset, *values)

    def event(self, number=1):
        return self.get(0x12 + 4 * (number - 1))

    def slot(self, slot=1):
        return 0x13E + 22 * (slot - 1)

    def section(self, slot=1):
        return self.get(self.slot(slot) + 4)

    def seat_index(self, direction=0, slot=1):
        return self.get(self.section(slot) + 4 + 4 * direction)

    def entry(self, table, direction=0, slot=1):
        return self.get(self.seat_index(direction, slot) + 0x10 + 8 * table)

    def board_index(self, slot=1):
        return self.get(self.slot(slot) + 8)

    def board(self, position=1, slot=1):
        return self.get(self.board_index(slot) + 0x26 + 8 * (position - 1) + 4)

    def row(self, index=0, position=1, slot=1):
        return self.board(position, slot) + 6 + 18 * index

    def match(self, team, index=0, slot=1):
        match_index = self.get(self.section(slot) + 0x23D)
        return self.get(match_index + 0x56 + 4 * (team - 1)) + 0x22 + 32 * index

    def read(self):
        return read_game_file(bytes(self.data), "260302.ACA", self.problems).events

    @property
    def codes(self):
        return [problem.code for problem in self.problems]

    @property
    def said(self):
        return " ".join(problem.message for problem in self.problems)
