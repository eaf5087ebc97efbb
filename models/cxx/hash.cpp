// How the unordered containers hash bytes and grow. Both are libstdc++'s, so the order of iteration is too.
#include <cupel_model.h>

MODEL_LIST(std::_Hash_bytes, std::__detail::_Prime_rehash_policy)

namespace std {

static size_t word_at(const unsigned char *bytes) {
  size_t word;
  __builtin_memcpy(&word, bytes, sizeof word);
  return word;
}

// MurmurHash2, in the form for the target's word.
size_t _Hash_bytes(const void *data, size_t size, size_t seed) {
  constexpr bool wide = sizeof(size_t) == 8;
  constexpr size_t multiplier = size_t(wide ? 0xc6a4a7935bd1e995 : 0x5bd1e995), shift = wide ? 47 : 24;
  auto *bytes = (const unsigned char *)data;
  size_t hash = seed ^ (wide ? size * multiplier : size), at = 0;
  for (; size - at >= sizeof hash; at += sizeof hash) {
    size_t word = word_at(bytes + at) * multiplier;
    word = (word ^ word >> shift) * multiplier;
    hash = wide ? (hash ^ word) * multiplier : hash * multiplier ^ word;
  }
  if (at < size) {
    for (size_t i = 0; i < sizeof hash - 1 && at + i < size; i++)
      hash ^= size_t(bytes[at + i]) << 8 * i;
    hash *= multiplier;
  }
  hash = (hash ^ hash >> (wide ? shift : 13)) * multiplier;
  return hash ^ hash >> (wide ? shift : 15);
}

namespace __detail {

struct Decision {
  bool rehashes;
  size_t buckets;
};

struct _Prime_rehash_policy {
  float load;
  mutable size_t next_resize;

  size_t _M_next_bkt(size_t) const;
  Decision _M_need_rehash(size_t buckets, size_t count, size_t added) const;

  // The usual load factor needs no floats.
  size_t capacity_of(size_t buckets) const { return load == 1 ? buckets : size_t(buckets * double(load)); }
  size_t buckets_for(size_t count) const { return load == 1 ? count : size_t(count / double(load)); }
};

// The sizes are the primes that libstdc++ is seen to choose.
size_t _Prime_rehash_policy::_M_next_bkt(size_t least) const {
  static constexpr unsigned counts[] = {
      2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97, 103, 109, 113, 127,
      137, 139, 149, 157, 167, 179, 193, 199, 211, 227, 241, 257, 277, 293, 313, 337, 359, 383, 409, 439, 467, 503, 541, 577,
      619, 661, 709, 761, 823, 887, 953, 1031, 1109, 1193, 1289, 1381, 1493, 1613, 1741, 1879, 2029, 2179, 2357, 2549, 2753,
      2971, 3209, 3469, 3739, 4027, 4349, 4703, 5087, 5503, 5953, 6427, 6949, 7517, 8123, 8783, 9497, 10273, 11113, 12011,
      12983, 14033, 15173, 16411, 17749, 19183, 20753, 22447, 24281, 26267, 28411, 30727, 33223, 35933, 38873, 42043, 45481,
      49201, 53201, 57557, 62233, 67307, 72817, 78779, 85229, 92203, 99733, 107897, 116731, 126271, 136607, 147793, 159871,
      172933, 187091, 202409, 218971, 236897, 256279, 277261, 299951, 324503, 351061, 379787, 410857, 444487, 480881, 520241,
      562841, 608903, 658753, 712697, 771049, 834181, 902483, 976369, 1056323, 1142821,
  };
  if (least == 0)
    return 1;
  for (size_t count : counts)
    if (count >= least)
      return next_resize = capacity_of(count), count;
  __cupel_unmodelled("a hash table with more than a million buckets");
}

Decision _Prime_rehash_policy::_M_need_rehash(size_t buckets, size_t count, size_t added) const {
  enum { FIRST_CAPACITY = 11 };
  if (count + added <= next_resize)
    return {};
  size_t least = buckets_for(next_resize == 0 && count + added < FIRST_CAPACITY ? FIRST_CAPACITY : count + added);
  if (least >= buckets)
    return {true, _M_next_bkt(least + 1 > 2 * buckets ? least + 1 : 2 * buckets)};
  next_resize = capacity_of(buckets);
  return {};
}

} // namespace __detail
} // namespace std
