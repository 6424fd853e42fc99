"""First names, and the short forms that players go by."""

# Each is a name, with the short forms that are not simply its first letters.
_NICKNAMES = [
    set(names.split())
    for names in (
        "albert bert", "alexander alec sandy", "andrew andy drew", "anthony tony", "barbara barbie babs",
        "catherine cathy kate katie kay", "charles charlie chuck", "cynthia cindy", "daniel danny",
        "david dave", "deborah debra debbie", "dorothy dot dottie", "edward ed eddie ted ned",
        "elizabeth liz beth betty betsy", "eugene gene", "frances fran francis frank", "gerald jerry gerry",
        "harold hal harry", "henry hank", "jacqueline jackie", "james jim jimmy", "john jack johnny",
        "joseph joe", "judith judy", "katherine kathryn kathleen kathy kate katie kay", "kenneth kenny",
        "lawrence laurence larry", "margaret maggie marge margie meg peg peggy", "michael mike",
        "nicholas nick", "patricia patty patti trish", "rebecca becky", "richard dick rick",
        "robert bob bobby", "ronald ronnie", "sandra sandy", "stephen steven steve", "susan sue susie",
        "theodore ted", "thomas tom tommy", "victoria vicki vicky", "virginia ginny", "william bill billy",
    )
]  # fmt: skip


def may_be_one_name(one: str, other: str) -> bool:
    """Whether one is an initial, the start or a nickname of the other. Both are keys, as of `name_key`."""
    return one.startswith(other) or other.startswith(one) or any({one, other} <= each for each in _NICKNAMES)
