// Tricks that can be counted without a search. Each count stops at what is needed, so that its proof depends
// on as few ranks as it can.

// Trumps in one hand. Each is played to a different trick, and it takes a higher trump to beat it.
INLINE int trumps_suffice(const Trick *trick, int place, int needed, Cards *ranks) {
  int held = length(trick, place, trump_suit);
  if (held < needed) return 0;
  Cards theirs = (trick->hand[place ^ 1] | trick->hand[place ^ 3]) & trumps;
  if (held - count(theirs) >= needed) return *ranks = 0, 1;
  Cards mine = trick->hand[place] & trumps;
  for (int spent = 1; mine; spent++, mine &= mine - 1)
    if (spent - count(above(theirs, mine)) >= needed) return *ranks = down_to(highest(mine)), 1;
  return 0;
}

// One trick for the side that is not on lead: a guarded trump that lies over all the higher ones.
INLINE int trump_is_guarded(const Trick *trick, int place, Cards *ranks) {
  Cards mine = trick->hand[place] & trumps;
  if (!mine || above(trick->hand[(place + 1) & 3] & trumps, mine)) return 0;
  if (count(above(trick->hand[place - 1] & trumps, mine)) >= count(mine)) return 0;
  return *ranks = down_to(highest(mine)), 1;
}

// One suit, while our side cashes it.
typedef struct {
  Cards ours[2];  // the leader's cards and partner's
  Cards theirs[2];
  int rounds, most_rounds;
} Cashing;

// Play a round if `hand` wins it with its highest card while the others play their lowest.
INLINE int cash(Cashing *suit, int hand, Cards *ranks) {
  Cards card = highest(suit->ours[hand]), partner = suit->ours[!hand];
  Cards theirs = suit->theirs[0] | suit->theirs[1];
  if (!above(card, theirs) || suit->rounds == suit->most_rounds) return 0;
  if (partner) {
    if (lowest(partner) < card) return 0;
    suit->ours[!hand] ^= lowest(partner);
  }
  if (theirs | partner) *ranks |= down_to(card);
  for (int side = 0; side < 2; side++)
    if (suit->theirs[side]) suit->theirs[side] ^= lowest(suit->theirs[side]);
  suit->ours[hand] ^= card;
  suit->rounds++;
  return 1;
}

// The leader cashes winners, trumps first, then crosses to partner, who does the same.
INLINE int winners_suffice(const Trick *trick, Cards *proved) {
  Cashing suits[4];
  Cards ranks = 0;
  int needed = trick->needed, may_ruff[2] = {0, 0};
  // The rounds of side suits that each of our hands can play to before it would have to ruff.
  int side_tricks = 13, leader_side_cards = 13;
  for (int turn = 0; turn < 4; turn++) {
    int index = (trump_suit + turn) & 3, is_trump = index == trump_suit;
    Cards all = whole_suit(index);
    Cashing *suit = &suits[turn];
    const Cards *hand = trick->hand;
    *suit = (Cashing){{hand[0] & all, hand[2] & all}, {hand[1] & all, hand[3] & all}, 0, 13};
    if (may_ruff[0]) suit->most_rounds = length(trick, 1, index);
    if (may_ruff[1]) suit->most_rounds = min(suit->most_rounds, length(trick, 3, index));
    while (side_tricks && cash(suit, 0, &ranks)) {
      if (!--needed) return *proved = ranks, 1;
      if (!is_trump) side_tricks--, leader_side_cards--;
    }
    if (is_trump) {
      for (int side = 0; side < 2; side++) may_ruff[side] = suit->theirs[side] != 0;
      if (suit->ours[0]) leader_side_cards = trick->tricks - length(trick, 0, index);
      if (suit->ours[1]) side_tricks = trick->tricks - length(trick, 2, index);
    }
  }
  side_tricks = min(side_tricks, leader_side_cards);
  int entry = 0;
  for (;; entry++) {
    if (entry == 4) return 0;
    int is_trump = trumps && !entry;
    if (suits[entry].ours[0] && (is_trump || side_tricks) && cash(&suits[entry], 1, &ranks)) {
      side_tricks -= !is_trump;
      break;
    }
  }
  if (!--needed) return *proved = ranks, 1;
  for (int turn = 0; turn < 4; turn++) {
    int is_trump = trumps && !turn;
    while ((is_trump || side_tricks) && cash(&suits[turn], 1, &ranks)) {
      if (!--needed) return *proved = ranks, 1;
      side_tricks -= !is_trump;
    }
  }
  return 0;
}

// 1 if the leader's side is sure of what it needs, 0 if the other side is sure to prevent that, else -1.
INLINE int count_sure_tricks(const Trick *trick, Cards *ranks) {
  if (trumps) {
    int to_prevent = trick->tricks - trick->needed + 1;
    for (int place = 0; place < 4; place++)
      if (trumps_suffice(trick, place, place & 1 ? to_prevent : trick->needed, ranks)) return !(place & 1);
    if (to_prevent == 1 && (trump_is_guarded(trick, 1, ranks) || trump_is_guarded(trick, 3, ranks))) return 0;
  }
  return winners_suffice(trick, ranks) ? 1 : -1;
}
