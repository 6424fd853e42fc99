// What has been proved, kept so that it serves for every position that differs only in small cards.
//
// A proof depends on the length of each suit in each hand, and on who holds the cards whose rank decided a
// trick. This is Ginsberg's partition search, which DDS calls winning ranks. Hands are numbered from the
// leader, so a proof also serves for the same position turned round the table.

typedef struct {
  Cards ranks;  // the top cards of each suit, as far down as they mattered
  // Two bits for the holder of each of those cards. The top four bits, which no card uses, hold a bound on
  // the tricks of the leader's side: the least in `odd`, and the most in `late`.
  Cards odd, late;
} Proof;

// The proofs for one shape, side by side in `proofs`.
typedef struct Shelf {
  Shape shape;
  Cards good_lead;     // the last that succeeded with this shape
  struct Shelf *next;  // of those that share a slot
  unsigned first;
  unsigned short used, room;
} Shelf;

#define SHELVES (1 << 17)
#define SLOT_BITS 16
#define MOST_ON_A_SHELF 1024
#define BOUND_SHIFT 60

// Shelves are taken in order, so that a short search touches little memory and is quickly forgotten.
static Shelf shelves[SHELVES], *slots[1 << SLOT_BITS];
// The proofs take the rest of the memory, whose size the page chooses.
extern Proof proofs[] __asm__("__heap_base");
static unsigned shelves_used, proofs_used, most_proofs;
static unsigned vacant[16];  // for each power of two, a chain of the spaces that shelves have outgrown

INLINE Shelf **slot_for(Shape shape) { return &slots[shape * 0x9e3779b97f4a7c15ull >> (64 - SLOT_BITS)]; }

static void forget(void) {
  for (unsigned index = 0; index < shelves_used; index++) *slot_for(shelves[index].shape) = 0;
  for (int size = 0; size < 16; size++) vacant[size] = 0;
  shelves_used = 0;
  proofs_used = 1;
  most_proofs = (Proof *)(__builtin_wasm_memory_size(0) << 16) - proofs;
}

// The shelf for this shape, if it has one.
INLINE Shelf *shelf_for(Shape shape) {
  Shelf *shelf = *slot_for(shape);
  while (shelf && shelf->shape != shape) shelf = shelf->next;
  return shelf;
}

INLINE Cards odd_hands(const Trick *trick) { return trick->hand[1] | trick->hand[3]; }
INLINE Cards late_hands(const Trick *trick) { return trick->hand[2] | trick->hand[3]; }

// 1 if the leader's side is known to get what it needs, 0 if it is known not to, else -1.
INLINE int recall(const Shelf *shelf, const Trick *trick, Cards *ranks) {
  Cards odd = odd_hands(trick), late = late_hands(trick);
  Proof *first = proofs + shelf->first, *last = first + shelf->used - 1;
  for (Proof *proof = last; proof >= first; proof--) {
    if (((proof->odd ^ odd) | (proof->late ^ late)) & proof->ranks) continue;
    int succeeds = (int)(proof->odd >> BOUND_SHIFT) >= trick->needed;
    if (!succeeds && (int)(proof->late >> BOUND_SHIFT) >= trick->needed) continue;
    // A proof that was useful once will be again, so move it toward where the scan starts.
    Proof found = *proof, *nearer = last - (last - proof) / 4;
    *proof = *nearer;
    *nearer = found;
    *ranks = found.ranks;
    return succeeds;
  }
  return -1;
}

static void widen(Shelf *shelf) {
  unsigned room = shelf->room ? 2 * shelf->room : 2, *chain = &vacant[__builtin_ctz(room)];
  unsigned first = *chain;
  if (first) {
    *chain = proofs[first].ranks;
  } else {
    first = proofs_used;
    proofs_used += room;
  }
  for (unsigned index = 0; index < shelf->used; index++) proofs[first + index] = proofs[shelf->first + index];
  if (shelf->room) {
    proofs[shelf->first].ranks = chain[-1];
    chain[-1] = shelf->first;
  }
  shelf->first = first;
  shelf->room = room;
}

// When the memory is full it starts afresh, and a full shelf drops its less useful half.
static void remember(const Trick *trick, Cards ranks, int succeeds) {
  if (shelves_used == SHELVES || proofs_used > most_proofs - MOST_ON_A_SHELF) forget();
  Shelf *shelf = shelf_for(trick->shape);
  if (!shelf) {
    Shelf **slot = slot_for(trick->shape);
    shelf = &shelves[shelves_used++];
    *shelf = (Shelf){.shape = trick->shape, .next = *slot};
    *slot = shelf;
  }
  shelf->good_lead = trick->good_lead;
  Cards least = succeeds ? trick->needed : 0, most = succeeds ? trick->tricks : trick->needed - 1;
  Cards odd = odd_hands(trick) & ranks, late = late_hands(trick) & ranks;
  if (shelf->used == MOST_ON_A_SHELF) {
    Proof *first = proofs + shelf->first;
    shelf->used /= 2;
    for (unsigned index = 0; index < shelf->used; index++) first[index] = first[index + shelf->used];
  }
  if (shelf->used == shelf->room) widen(shelf);
  proofs[shelf->first + shelf->used++] = (Proof){ranks, odd | least << BOUND_SHIFT, late | most << BOUND_SHIFT};
}
