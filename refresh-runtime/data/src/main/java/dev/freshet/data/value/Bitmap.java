package dev.freshet.data.value;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Vector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import org.roaringbitmap.IntConsumer;
import org.roaringbitmap.RoaringBitmap;

/**
 * A set of bigints, for one thread. Its bytes are Roaring's portable format: the 32-bit one if
 * every member is an integer, and else the 64-bit one. There are no run containers, so equal sets
 * have equal bytes.
 */
public final class Bitmap {
  /** As many as 64 MiB hold. It bounds what a few bytes of runs may ask for. */
  private static final long MAX_GIVEN_MEMBERS = 1L << 29;

  private static final int COOKIE = 12_346;
  private static final short COOKIE_WITH_RUNS = 12_347;
  private static final long INTEGER_LIMIT = 1L << 31;

  /** The members' low words, by their high word. */
  private final TreeMap<Integer, RoaringBitmap> buckets = new TreeMap<>();

  /** Reads what {@link #toBytes} wrote. */
  public static Bitmap get(Vector bitmaps, int row) {
    BytesVector bytes = (BytesVector) bitmaps;
    ByteBuffer in = littleEndian(bytes.data(), bytes.start(row), bytes.end(row));
    // A count of buckets may equal the cookie, but the next word is then 0, as only in an empty
    // set.
    boolean narrow =
        in.getInt(0) == COOKIE && (in.getInt(Integer.BYTES) != 0 || in.remaining() == Long.BYTES);
    try {
      return narrow ? readNarrow(in) : readWide(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads either portable format, from any writer. */
  public static Bitmap parse(byte[] bytes) {
    Bitmap given = null;
    if (bytes.length >= Long.BYTES) {
      ByteBuffer in = littleEndian(bytes, 0, bytes.length);
      if (in.getInt(0) == COOKIE || in.getShort(0) == COOKIE_WITH_RUNS) {
        given = tryReading(Bitmap::readNarrow, bytes);
      }
      given = given != null ? given : tryReading(Bitmap::readWide, bytes);
    }
    if (given == null) {
      throw new FreshetException(
          SqlState.INVALID_BINARY_REPRESENTATION,
          "the bytes are not a roaringbitmap in the portable format");
    }
    return given;
  }

  /**
   * Null unless the bytes are one whole bitmap. The library trusts its input, so this rebuilds it.
   */
  private static Bitmap tryReading(Layout layout, byte[] bytes) {
    ByteBuffer in = littleEndian(bytes, 0, bytes.length);
    Bitmap rebuilt = new Bitmap();
    long claimed;
    try {
      Bitmap read = layout.read(in);
      claimed = read.cardinality();
      if (claimed <= MAX_GIVEN_MEMBERS) {
        read.forEach(rebuilt::add);
      }
    } catch (IOException | RuntimeException malformed) {
      return null;
    }
    if (claimed > MAX_GIVEN_MEMBERS) {
      throw new FreshetException(
          SqlState.LIMIT_EXCEEDED,
          "a roaringbitmap is read with at most " + MAX_GIVEN_MEMBERS + " members");
    }
    return in.hasRemaining() || rebuilt.cardinality() != claimed ? null : rebuilt;
  }

  private static Bitmap readNarrow(ByteBuffer in) throws IOException {
    RoaringBitmap members = readBucket(in);
    Bitmap bitmap = new Bitmap();
    if (!members.isEmpty() && members.last() < 0) {
      bitmap.buckets.put(-1, RoaringBitmap.remove(members, 0L, INTEGER_LIMIT));
      members.remove(INTEGER_LIMIT, 2 * INTEGER_LIMIT);
    }
    bitmap.buckets.put(0, members);
    return bitmap;
  }

  private static Bitmap readWide(ByteBuffer in) throws IOException {
    Bitmap bitmap = new Bitmap();
    for (long left = in.getLong(); left != 0; left--) {
      if (bitmap.buckets.put(in.getInt(), readBucket(in)) != null) {
        throw new IOException("a bucket is repeated");
      }
    }
    return bitmap;
  }

  private static RoaringBitmap readBucket(ByteBuffer in) throws IOException {
    RoaringBitmap bucket = new RoaringBitmap();
    bucket.deserialize(in);
    in.position(in.position() + bucket.serializedSizeInBytes());
    return bucket;
  }

  public byte[] toBytes() {
    buckets.values().removeIf(RoaringBitmap::isEmpty);
    if (holdsOnlyIntegers()) {
      RoaringBitmap members =
          buckets.size() == 1
              ? buckets.firstEntry().getValue()
              : RoaringBitmap.or(bucket(0), bucket(-1));
      byte[] bytes = new byte[members.serializedSizeInBytes()];
      members.serialize(littleEndian(bytes, 0, bytes.length));
      return bytes;
    }
    int length = Long.BYTES;
    for (RoaringBitmap bucket : buckets.values()) {
      length = Math.addExact(length, Integer.BYTES + bucket.serializedSizeInBytes());
    }
    ByteBuffer out = littleEndian(new byte[length], 0, length).putLong(buckets.size());
    // The format orders buckets as unsigned numbers.
    buckets.tailMap(0).forEach((high, bucket) -> bucket.serialize(out.putInt(high)));
    buckets.headMap(0).forEach((high, bucket) -> bucket.serialize(out.putInt(high)));
    return out.array();
  }

  private boolean holdsOnlyIntegers() {
    return buckets.entrySet().stream()
        .allMatch(
            entry ->
                entry.getKey() == entry.getValue().first() >> 31
                    && entry.getKey() == entry.getValue().last() >> 31);
  }

  public void add(long member) {
    bucket(highWord(member)).add((int) member);
  }

  /** Adds a member that is absent, and removes one that is present. */
  public void toggle(long member) {
    RoaringBitmap bucket = bucket(highWord(member));
    if (!bucket.checkedAdd((int) member)) {
      bucket.remove((int) member);
    }
  }

  public boolean contains(long member) {
    RoaringBitmap bucket = buckets.get(highWord(member));
    return bucket != null && bucket.contains((int) member);
  }

  public long cardinality() {
    return buckets.values().stream().mapToLong(RoaringBitmap::getLongCardinality).sum();
  }

  /** Hands over the members in ascending order. */
  public void forEach(LongConsumer consumer) {
    buckets.forEach(
        (high, bucket) ->
            bucket.forEach(
                (IntConsumer)
                    low ->
                        consumer.accept(
                            (long) high << Integer.SIZE | Integer.toUnsignedLong(low))));
  }

  public void or(Bitmap other) {
    other.buckets.forEach((high, bucket) -> bucket(high).or(bucket));
  }

  public void xor(Bitmap other) {
    other.buckets.forEach((high, bucket) -> bucket(high).xor(bucket));
  }

  public void andNot(Bitmap other) {
    other.buckets.forEach((high, bucket) -> bucket(high).andNot(bucket));
  }

  public void and(Bitmap other) {
    buckets.keySet().retainAll(other.buckets.keySet());
    buckets.forEach((high, bucket) -> bucket.and(other.buckets.get(high)));
  }

  private RoaringBitmap bucket(int high) {
    return buckets.computeIfAbsent(high, absent -> new RoaringBitmap());
  }

  private static int highWord(long member) {
    return (int) (member >> Integer.SIZE);
  }

  private static ByteBuffer littleEndian(byte[] bytes, int from, int to) {
    return ByteBuffer.wrap(bytes, from, to - from).slice().order(ByteOrder.LITTLE_ENDIAN);
  }

  private interface Layout {
    Bitmap read(ByteBuffer in) throws IOException;
  }
}
