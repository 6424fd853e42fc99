// Cards as bits, and the position at the start of a trick.
//
// A set of cards has 16 bits for each suit. Only relative rank counts: bit 0 of a suit is the highest card
// still out, bit 1 the next, and the gaps are closed after each trick. So within a suit, the smaller of two
// single bits is the higher card.

typedef unsigned long long Cards;
typedef unsigned long long Shape;  // 4 bits for the length of each suit in each hand

#define INLINE static inline __attribute__((always_inline))
#define SUIT_BITS 0xffffull

// A hand is known by its place: 0 for the leader, then clockwise.
typedef struct {
  Cards hand[4];  // the cards of this trick stay here until it is over
  Cards played[4];
  Shape shape;  // the leader's lengths are in the lowest 16 bits
  int tricks;   // left to play, with this one
  int needed;   // by the leader's side
  Cards good_lead;  // the last that succeeded with this shape, or none
} Trick;

static int trump_suit;  // 4 at notrump
static Cards trumps;

INLINE int count(Cards cards) { return __builtin_popcountll(cards); }
INLINE int suit_of(Cards card) { return __builtin_ctzll(card) >> 4; }
INLINE Cards whole_suit(int suit) { return SUIT_BITS << 16 * suit; }
INLINE Cards suit_with(Cards card) { return SUIT_BITS << (__builtin_ctzll(card) & 48); }
INLINE Cards union_of(const Cards four[4]) { return four[0] | four[1] | four[2] | four[3]; }
INLINE int min(int a, int b) { return a < b ? a : b; }
INLINE int max(int a, int b) { return a > b ? a : b; }

// These take cards of one suit. `highest` of no cards is none; `lowest` must have some.
INLINE Cards highest(Cards cards) { return cards & -cards; }
INLINE Cards lowest(Cards cards) { return 1ull << (63 - __builtin_clzll(cards)); }
// Those of `cards` that are higher than all of `rivals`.
INLINE Cards above(Cards cards, Cards rivals) { return cards & (highest(rivals) - 1); }
// This card and every higher one.
INLINE Cards down_to(Cards card) { return (2 * card - 1) & suit_with(card); }

INLINE int length(const Trick *trick, int place, int suit) {
  return trick->shape >> (16 * place + 4 * suit) & 15;
}

INLINE int beats(Cards card, Cards best) {
  return card & suit_with(best) ? card < best : (card & trumps) != 0;
}
