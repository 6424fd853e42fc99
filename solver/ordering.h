// Which card to try first. Nothing here can change an answer, only how long it takes. The merits began as
// a player's rules of thumb, and were tuned to visit the fewest positions on random deals.

typedef struct {
  int count;
  int merit[13];
  Cards card[13];
} Moves;

// By the number of tricks left, the last lead and the last discard that succeeded.
static Cards good_lead[14], good_discard[14];

INLINE void offer(Moves *moves, Cards card, int merit) {
  moves->card[moves->count] = card;
  moves->merit[moves->count++] = merit;
}

INLINE Cards take_best(Moves *moves) {
  int best = 0, most = moves->merit[0];
  for (int index = 1; index < moves->count; index++) {
    best = moves->merit[index] > most ? index : best;
    most = max(most, moves->merit[index]);
  }
  Cards card = moves->card[best];
  moves->count--;
  moves->card[best] = moves->card[moves->count];
  moves->merit[best] = moves->merit[moves->count];
  return card;
}

// Touching cards in one hand are equals, so only the lowest of each run is offered.
INLINE Cards run_bottoms(Cards cards) { return cards & ~(cards >> 1); }

// The trumps with which `place` could ruff this suit.
INLINE Cards ruffers(const Trick *trick, int place, Cards suit) {
  return trick->hand[place] & suit ? 0 : trick->hand[place] & trumps;
}

// For the suit as a whole, whichever card of it is led.
INLINE int merit_of_leading(const Trick *trick, Cards suit, int they_ruff, int partner_ruffs) {
  Cards mine = trick->hand[0] & suit, second = trick->hand[1] & suit;
  Cards partner = trick->hand[2] & suit, fourth = trick->hand[3] & suit, ours = mine | partner;
  Cards ace = highest(suit), king = ace << 1, queen = ace << 2;
  Cards my_trumps = trick->hand[0] & trumps, partners_trumps = trick->hand[2] & trumps;

  // The fewer the opponents' choices, the smaller the search.
  int merit = -4 * count(run_bottoms(second) | run_bottoms(fourth)) - 3 * count(second | fourth);
  merit -= (trumps ? 76 : 64) * (!second + !fourth);
  merit += (trumps ? 1 : 4) * max(count(mine), count(partner));
  if (suit == trumps) {
    merit += count(ours) > count(second | fourth) ? -16 : -3;
    if (!(second | fourth)) merit -= 29;
  } else if (they_ruff) {
    merit -= 28;
  } else {  // prepare a ruff
    if (count(partner) == 1 && count(mine) > 1 && partners_trumps) merit += 16;
    if (count(mine) == 1 && count(partner) > 1 && my_trumps) merit += 29;
  }
  if (partner_ruffs) merit += count(partners_trumps) > count(my_trumps) ? 1 : 38;
  // Lead through honours, not up to them.
  if (count(fourth) > 1 && fourth & king && ours & ace) merit -= mine & ace && !(partner & queen) ? 43 : 8;
  if (fourth & ace) merit += count(fourth) > 1 ? -3 : 9;
  if (second & ace && partner & king) merit += 28;
  if (second & king && partner & ace && ours & queen) merit += 34;
  if (ours & king) merit += (ours & ace ? 10 : 0) + (ours & queen ? 26 : 0);
  return merit;
}

static void order_leads(const Trick *trick, Moves *moves) {
  for (int index = 0; index < 4; index++) {
    Cards suit = whole_suit(index), mine = trick->hand[0] & suit;
    if (!mine) continue;
    Cards partner = trick->hand[2] & suit, fourth = trick->hand[3] & suit;
    Cards theirs = (trick->hand[1] & suit) | fourth;
    Cards their_ruffers = ruffers(trick, 1, suit) | ruffers(trick, 3, suit);
    int they_ruff = their_ruffers != 0, partner_ruffs = above(ruffers(trick, 2, suit), their_ruffers) != 0;
    int partner_wins = partner_ruffs || (!they_ruff && above(partner, theirs));
    int finesse = !they_ruff && above(partner, fourth);
    int of_suit = merit_of_leading(trick, suit, they_ruff, partner_ruffs);
    if (good_lead[trick->tricks] & suit) of_suit += 6;
    if (trick->good_lead & suit) of_suit += 30;

    for (Cards rest = run_bottoms(mine); rest; rest &= rest - 1) {
      Cards card = highest(rest);
      int is_lowest = rest == card, merit = card == good_lead[trick->tricks] ? of_suit + 24 : of_suit;
      if (card == trick->good_lead) merit += 100;
      if (!they_ruff && above(card, theirs)) {
        merit += trumps ? 56 : 31;
        if (partner && lowest(partner) < card) merit -= 30;
        if (partner_wins && count(mine) > count(partner)) merit -= 8;  // the short hand's honours first
      } else if (partner_wins) {
        merit += is_lowest ? 61 : -5;
      } else if (finesse) {
        merit += is_lowest && !above(card, fourth) ? 25 : -5;
      } else {
        int heads_sequence = rest == run_bottoms(mine) && mine & card >> 1;
        merit += is_lowest ? -13 : heads_sequence ? 19 : 4;
      }
      offer(moves, card, merit);
    }
  }
}

// The card with which `place` would do best in this trick, if that beats `best`; else `best`.
INLINE Cards strongest(const Trick *trick, int place, Cards suit, Cards best) {
  Cards cards = trick->hand[place] & suit;
  Cards card = highest(cards ? cards : trick->hand[place] & trumps);
  return card && beats(card, best) ? card : best;
}

// A trick as it looks to the hand that is about to play to it.
typedef struct {
  Cards best;    // so far
  Cards target;  // the card to beat, allowing for the opponent who is still to play
  int partners;  // whether partner will take the trick anyway
} Prospect;

INLINE int cheapest_over(Cards card, Cards next_lower, Cards rival) {
  return beats(card, rival) && !(next_lower && beats(next_lower, rival));
}

INLINE void order_following(const Trick *trick, int place, int winner, Prospect prospect, Moves *moves) {
  Cards suit = suit_with(trick->played[0]), best = prospect.best;
  int order = 0;
  for (Cards rest = run_bottoms(trick->hand[place] & suit); rest; rest &= rest - 1, order++) {
    Cards card = highest(rest), next = highest(rest ^ card);
    int merit = next ? order : 50;
    if (beats(card, prospect.target)) {
      if (cheapest_over(card, next, prospect.target)) merit = prospect.partners ? 45 : 70;
    } else if (!prospect.partners && beats(card, best)) {
      if (place == 1) {  // cover, if partner cannot
        if (cheapest_over(card, next, best) && strongest(trick, 3, suit, best) == best) merit = 60;
      } else if (prospect.target & suit) {  // third hand high, but no higher than forces the same card
        Cards under = trick->hand[3] & suit & ~down_to(card);
        int forces = winner == 1 || (under && beats(highest(under), best));
        if (forces && (cheapest_over(card, next, best) || above(under, next))) merit = 64 - order;
      }
    }
    offer(moves, card, merit);
  }
}

INLINE void order_ruffs(Cards held, Prospect prospect, Moves *moves) {
  int order = 0;
  for (Cards rest = run_bottoms(held); rest; rest &= rest - 1, order++) {
    Cards card = highest(rest), next = highest(rest ^ card);
    int merit = order - 100;
    if (cheapest_over(card, next, prospect.target)) merit = prospect.partners ? -21 : 200;
    else if (!next && !prospect.partners && beats(card, prospect.best)) merit = -21;
    offer(moves, card, merit);
  }
}

// Throw low cards from length, and keep guards and winners.
INLINE void order_discards(const Trick *trick, int place, Cards suit, Moves *moves) {
  Cards mine = trick->hand[place] & suit, partner = trick->hand[place ^ 2] & suit;
  Cards one = trick->hand[place ^ 1] & suit, other = trick->hand[place ^ 3] & suit;
  int held = count(mine), longest = max(count(one), count(other)), higher = count(above(one | other, mine));
  int merit = (trumps ? 10 : 6) * held - (held == 1 ? 9 : 0) - (held == longest ? 5 : 0);
  if (above(lowest(mine), one | other)) merit -= 28;
  if (held > longest) merit += trumps ? 32 : -5;
  else if (held == higher + 1) merit -= 33;
  else if (held <= higher) merit += 6;
  if (count(partner) >= held && above(partner, mine)) merit -= 21;
  if (trick->hand[place] & trumps && held < count(partner)) merit += 5;
  if (good_discard[trick->tricks] & suit) merit += 7;
  int order = 0;
  for (Cards rest = run_bottoms(mine); rest; rest &= rest - 1, order++)
    offer(moves, highest(rest), rest & (rest - 1) ? merit - 60 + order : merit);
}

INLINE void order_moves(const Trick *trick, int place, int winner, Moves *moves) {
  moves->count = 0;
  if (!place) {
    order_leads(trick, moves);
    return;
  }
  Cards led = suit_with(trick->played[0]), hand = trick->hand[place], best = trick->played[winner];
  if (count(run_bottoms(hand & led)) == 1) {
    offer(moves, run_bottoms(hand & led), 0);
    return;
  }
  Cards target = place < 3 ? strongest(trick, place + 1, led, best) : best;
  int partners = place == 1 ? strongest(trick, 3, led, target) != target : winner == place - 2 && target == best;
  Prospect prospect = {best, target, partners};
  if (hand & led) {
    order_following(trick, place, winner, prospect, moves);
    return;
  }
  order_ruffs(hand & trumps, prospect, moves);
  for (int index = 0; index < 4; index++)
    if (hand & whole_suit(index) & ~trumps) order_discards(trick, place, whole_suit(index), moves);
}
