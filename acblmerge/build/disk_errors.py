"""What to tell the director when the disk refuses."""

import errno

from acblmerge.support.problems import Problem, Problems


def disk_problem(error: OSError) -> Problem:
    problems = Problems()
    where = error.filename2 or error.filename or "A file"
    if error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT):
        problems.error(
            "disk-full",
            f"{where} could not be written: the disk is full. No page is half-written. "
            "Free some space and run the same command again.",
        )
    else:
        problems.error(
            "disk-refused",
            f"{where} could not be used ({error.strerror or error}). Close any program that has it open, "
            "check that you may write in that folder, and run the same command again.",
        )
    return next(iter(problems))
