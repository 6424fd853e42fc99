// A double dummy solver, compiled to WebAssembly by build.py and driven by static/table/solver.js.
//
// Every search asks a yes-or-no question: can the side on lead take so many tricks? Beside its answer it
// gives `ranks`, the cards whose rank the proof relied on. The method follows what Matthew Ginsberg, and
// Bo Haglund and Soren Hein of DDS, have published.

#include "cards.h"
#include "memory.h"
#include "ordering.h"
#include "sure_tricks.h"

static int lead(Trick *trick, Cards *ranks);
static int second_hand(Trick *trick, int winner, Cards *ranks);
static int third_hand(Trick *trick, int winner, Cards *ranks);
static int fourth_hand(Trick *trick, int winner, Cards *ranks);

INLINE int last_trick(const Trick *trick, Cards *ranks) {
  int winner = 0;
  for (int place = 1; place < 4; place++)
    if (beats(trick->hand[place], trick->hand[winner])) winner = place;
  Cards best = trick->hand[winner];
  *ranks = union_of(trick->hand) & best << 1 ? best : 0;
  return !(winner & 1);
}

// How many more positions may be searched. When none may, the search unwinds with answers that mean nothing.
static long long patience;

// Can the leader's side take the tricks that it needs?
static int start_trick(Trick *trick, Cards *ranks) {
  if (trick->tricks == 1) return last_trick(trick, ranks);
  const Shelf *shelf = shelf_for(trick->shape);
  int succeeds = shelf ? recall(shelf, trick, ranks) : -1;
  if (succeeds >= 0) return succeeds;
  succeeds = count_sure_tricks(trick, ranks);
  if (succeeds >= 0) return succeeds;
  if (--patience < 0) return *ranks = 0, 1;
  trick->good_lead = shelf ? shelf->good_lead : 0;
  succeeds = lead(trick, ranks);
  remember(trick, *ranks, succeeds);
  return succeeds;
}

INLINE Cards close_gap(Cards cards, Cards moved) { return (cards & ~moved) | ((cards & moved) >> 1 & moved); }

// Take the four cards away, and number the hands from the winner. `moved` gets, for each card taken, the
// part of its suit that closed up.
INLINE void gather(const Trick *trick, int winner, Trick *next, Cards moved[4]) {
  Shape shape = trick->shape;
  for (int place = 0; place < 4; place++) shape -= 1ull << (16 * place + 4 * suit_of(trick->played[place]));
  next->shape = __builtin_rotateright64(shape, 16 * winner);
  Cards odd = odd_hands(trick), late = late_hands(trick), all = odd | trick->hand[0] | trick->hand[2];
  Cards gone = union_of(trick->played);
  for (int index = 0; index < 4; index++) {
    Cards card = lowest(gone);
    gone ^= card;
    moved[index] = suit_with(card) & -card;
    odd = close_gap(odd, moved[index]);
    late = close_gap(late, moved[index]);
    all = close_gap(all, moved[index]);
  }
  next->hand[-winner & 3] = all & ~(odd | late);
  next->hand[(1 - winner) & 3] = odd & ~late;
  next->hand[(2 - winner) & 3] = late & ~odd;
  next->hand[(3 - winner) & 3] = odd & late;
}

// With four cards played: does the side that led them succeed?
static int end_trick(const Trick *trick, int winner, Cards *ranks) {
  Trick next;
  next.tricks = trick->tricks - 1;
  next.needed = winner & 1 ? trick->tricks - trick->needed : trick->needed - 1;
  int succeeds = next.needed <= 0;
  Cards later = 0, best = trick->played[winner];
  if (!succeeds && next.needed <= next.tricks) {
    Cards moved[4];
    gather(trick, winner, &next, moved);
    succeeds = start_trick(&next, &later);
    for (int index = 3; index >= 0; index--) later |= (later & moved[index]) << 1;
  }
  int won_by_rank = (union_of(trick->played) & suit_with(best)) != best;
  *ranks = won_by_rank ? later | down_to(best) : later;
  return succeeds ^ (winner & 1);
}

// Does the side of the player at `place` succeed after playing this card?
INLINE int play(Trick *trick, int place, int winner, Cards card, Cards *ranks) {
  trick->played[place] = card;
  if (place && beats(card, trick->played[winner])) winner = place;
  switch (place) {
    case 0: return !second_hand(trick, winner, ranks);
    case 1: return !third_hand(trick, winner, ranks);
    case 2: return !fourth_hand(trick, winner, ranks);
    default: return !end_trick(trick, winner, ranks);
  }
}

// The cards of `hand` that touch `bottom` from above, with itself.
INLINE Cards run_from(Cards bottom, Cards hand) {
  Cards gaps = ~hand & (bottom - 1);
  return down_to(bottom) & (gaps ? -2 * lowest(gaps) : ~0ull);
}

// Has the player at `place` a card with which his side succeeds?
INLINE int choose(Trick *trick, int place, int winner, Cards *ranks) {
  Moves moves;
  order_moves(trick, place, winner, &moves);
  Cards relied_on = 0, refuted = 0;
  while (moves.count) {
    Cards bottom = take_best(&moves), run = run_from(bottom, trick->hand[place]), found = ~refuted;
    if (bottom & refuted) {
      found &= run;
    } else {
      // Winning with the top of a run, and losing with its bottom, makes fewer ranks matter.
      Cards card = !place || beats(bottom, trick->played[winner]) ? highest(run) : bottom;
      if (play(trick, place, winner, card, &found)) {
        if (!place) good_lead[trick->tricks] = trick->good_lead = bottom;
        else if (!(card & (suit_with(trick->played[0]) | trumps))) good_discard[trick->tricks] = bottom;
        return *ranks = found, 1;
      }
      // If the card's rank played no part, every other such card of the suit fails in the same way.
      if (!(found & card)) refuted |= suit_with(card) & ~found;
    }
    // One card stood for its whole run. Where any of the run matters, so does the fact that it touches.
    relied_on |= found & run ? found | down_to(bottom) : found;
  }
  *ranks = relied_on;
  return 0;
}

// Each place has its own copy, from which the compiler drops what only the others need.
static int lead(Trick *trick, Cards *ranks) { return choose(trick, 0, 0, ranks); }
static int second_hand(Trick *trick, int winner, Cards *ranks) { return choose(trick, 1, winner, ranks); }
static int third_hand(Trick *trick, int winner, Cards *ranks) { return choose(trick, 2, winner, ranks); }
static int fourth_hand(Trick *trick, int winner, Cards *ranks) { return choose(trick, 3, winner, ranks); }

// Cards are numbered from 0, the ace of spades, to 51, the two of clubs.
static struct {
  signed char holder[52];  // counted clockwise from the leader to this trick, or -1 if gone before it
  signed char played[3];   // to this trick, then -1
  signed char trump_suit;
  signed char tricks[52];  // the answer, for each card that can be played: its side's tricks from this one on
} question;

#define EXPORT(name) __attribute__((export_name(#name))) name

void *EXPORT(question_address)(void) { return &question; }

// Set out the question's cards, and give each one's bit.
static void deal(Trick *trick, Cards bit[52]) {
  Cards next = 0;
  trick->shape = trick->good_lead = 0;
  for (int place = 0; place < 4; place++) trick->hand[place] = 0;
  for (int card = 0; card < 52; card++) {
    int holder = question.holder[card];
    if (card % 13 == 0) next = highest(whole_suit(card / 13));
    bit[card] = holder < 0 ? 0 : next;
    if (holder < 0) continue;
    trick->hand[holder] |= next;
    trick->shape += 1ull << (16 * holder + 4 * (card / 13));
    next <<= 1;
  }
  trick->tricks = count(trick->hand[0]);
}

// The tricks that the side at `place` takes after this card. A right guess needs only two searches.
static int tricks_after(Trick *trick, int place, int winner, Cards card, int guess) {
  int least = 0, most = trick->tricks;
  while (least < most) {
    Cards ranks;
    int tricks = min(max(guess, least + 1), most);
    trick->needed = place & 1 ? trick->tricks - tricks + 1 : tricks;
    if (play(trick, place, winner, card, &ranks)) least = tricks;
    else most = tricks - 1;
  }
  return least;
}

static void set_trumps(void) {
  trump_suit = question.trump_suit;
  trumps = trump_suit < 4 ? whole_suit(trump_suit) : 0;
}

// Answer for each card that can be played.
static void value_cards(void) {
  Trick trick;
  Cards bit[52];
  deal(&trick, bit);
  int place = 0, winner = 0;
  for (; place < 3 && question.played[place] >= 0; place++) {
    trick.played[place] = bit[question.played[place]];
    if (beats(trick.played[place], trick.played[winner])) winner = place;
  }
  Moves moves;
  order_moves(&trick, place, winner, &moves);
  for (int tricks = (trick.tricks + 1) / 2; moves.count;) {
    Cards bottom = take_best(&moves);
    tricks = tricks_after(&trick, place, winner, bottom, tricks);
    for (int card = 0; card < 52; card++)
      if (bit[card] & run_from(bottom, trick.hand[place])) question.tricks[card] = tricks;
  }
}

// For the card table, whose next question is about the same deal: what was proved is kept.
void EXPORT(solve)(void) {
  if (!proofs_used || question.trump_suit != trump_suit) forget();
  set_trumps();
  patience = __LONG_LONG_MAX__;
  value_cards();
}

// For one of many layouts, at the opening lead. Can the leader's side take `needed` tricks: 1 or 0? If `needed`
// is 0, each lead is valued instead, for a 1. It gives up, with -1, after `most_positions`. Nothing is kept from
// the last layout, so the same ones are given up on every device, however they are shared among workers.
int EXPORT(solve_layout)(int needed, int most_positions) {
  forget();
  for (int tricks = 0; tricks < 14; tricks++) good_lead[tricks] = good_discard[tricks] = 0;
  set_trumps();
  patience = most_positions;
  int succeeds = 1;
  if (needed) {
    Trick trick;
    Cards bit[52], ranks;
    deal(&trick, bit);
    trick.needed = needed;
    succeeds = start_trick(&trick, &ranks);
  } else {
    value_cards();
  }
  if (patience >= 0) return succeeds;
  forget();
  return -1;
}
