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
typedef struct {
  Shape shape;
  unsigned first;
  unsigned short used, room;
} Shelf;

#define SHELF_BITS 18
#define SHELVES (1 << SHELF_BITS)
#define MOST_ON_A_SHELF 1024
#define BOUND_SHIFT 60

static Shelf shelves[SHELVES];
// The proofs take the rest of the memory, whose size the page chooses.
extern Proof proofs[] __asm__("__heap_base");
static unsigned shelves_used, proofs_used, most_proofs;
static unsigned vacant[16];  // for each power of two, a chain of the spaces that shelves have outgrown

static void forget(void) {
  for (int index = 0; shelves_used && index < SHELVES; index++) shelves[index].shape = 0;
  for (int size = 0; size < 16; size++) vacant[size] = 0;
  shelves_used = 0;
  proofs_used = 1;
  most_proofs = (Proof *)(__builtin_wasm_memory_size(0) << 16) - proofs;
}

// The shelf for this shape, or the empty one where it would go.
INLINE Shelf *shelf_for(Shape shape) {
  unsigned index = shape * 0x9e3779b97f4a7c15ull >> (64 - SHELF_BITS);
  while (shelves[index].shape && shelves[index].shape != shape) index = (index + 1) % SHELVES;
  return &shelves[index];
}

INLINE Cards odd_hands(const Trick *trick) { return trick->hand[1] | trick->hand[3]; }
INLINE Cards late_hands(const Trick *trick) { return trick->hand[2] | trick->hand[3]; }

// 1 if the leader's side is known to get what it needs, 0 if it is known not to, else -1.
INLINE int recall(const Trick *trick, Cards *ranks) {
  const Shelf *shelf = shelf_for(trick->shape);
  if (!shelf->shape) return -1;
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
  if (shelves_used > SHELVES / 4 * 3 || proofs_used > most_proofs - MOST_ON_A_SHELF) forget();
  Shelf *shelf = shelf_for(trick->shape);
  if (!shelf->shape) {
    *shelf = (Shelf){.shape = trick->shape};
    shelves_used++;
  }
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
