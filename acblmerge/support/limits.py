"""How large an input may be. Each limit is well above a large regional; past it, a file is refused."""

FILE_BYTES = 64 * 1024 * 1024  # a BWS or PDF; a BWS with the whole player list is a few megabytes
TEXT_BYTES = 8 * 1024 * 1024  # a game file, report or hand record
BOARDS = 1000  # deals in a hand record, boards in an event
ENTRIES = 2000  # pairs or teams in an event
RESULTS = 100_000  # results in one file
SECTIONS = 100  # sections or sets of deals in a page of ACBL Live or a USEBIO file
SESSIONS = 20  # sessions in one of those
XML_MARKS = 1_000_000  # tags and ampersands in a USEBIO file
PLAYERS = 12  # players in a team
REPORT_EVENTS = 100  # events in one text report
ROSTER_ROWS = 500_000  # the whole ACBL has under 200,000 members
DEAL_RECORDS = 20_000  # records in a hand record, which may repeat each deal for every table
HAND_RECORD_LINES = 500_000
UPLOAD_BYTES = 100 * 1024 * 1024  # the files dropped on the director's window at one time
ZIP_BYTES = 2048 * 1024 * 1024
ZIP_MEMBERS = 50_000  # ten years of a busy club's website have about 10,000 files
UNZIPPED_BYTES = 256 * 1024 * 1024  # of the files that are taken from one zip
UNZIPPED_TIMES = 30  # or, from a zip that a person chose, this many times its size. Pages pack to a 15th.
BACKUP_BYTES = 800 * 1024 * 1024  # restored through the window
BACKUP_FILES = 200_000
YAML_BYTES = 256 * 1024
YAML_DEPTH = 10
YAML_ALIASES = 100
