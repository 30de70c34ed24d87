package io.pinotext.segment.resolution;

import io.pinotext.spi.widening.TypeChange;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import org.apache.pinot.segment.spi.index.reader.RangeIndexReader;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/**
 * A stored range index, asked in the table's type.
 *
 * <p>What the index holds (ids, whole numbers or floats) is numbered in order by a {@code long}
 * rank. Conversion keeps that order, so bisection finds the ranks that a range covers, whatever the
 * literal. Only missing rows break the order, and are added or taken away afterwards.
 */
final class ConvertedRangeIndex implements RangeIndexReader<ImmutableRoaringBitmap> {
  private final RangeIndexReader<?> stored;
  private final DataType storedType;
  private final long firstRank;
  private final long lastRank;
  private final LongFunction<Object> valueAt;
  private final long missingRank;
  private final @Nullable Object missing;

  private ConvertedRangeIndex(
      RangeIndexReader<?> stored,
      DataType storedType,
      long firstRank,
      long lastRank,
      LongFunction<Object> valueAt,
      long missingRank,
      @Nullable Object missing) {
    this.stored = stored;
    this.storedType = storedType;
    this.firstRank = firstRank;
    this.lastRank = lastRank;
    this.valueAt = valueAt;
    this.missingRank = missingRank;
    this.missing = missing;
  }

  /**
   * Null if the index only narrows a scan, as its first version does, or mixes missing rows with
   * others.
   */
  static @Nullable ConvertedRangeIndex overIds(
      RangeIndexReader<?> stored, DictionaryIds ids, int storedLength) {
    if (!stored.isExact() || ids.missingRows() != null) {
      return null;
    }
    return new ConvertedRangeIndex(
        stored,
        DataType.INT,
        0,
        storedLength - 1L,
        id -> ids.ofPresent((int) id),
        ids.storedIdOfMissing(),
        ids.idOfMissing());
  }

  /** Null if the index only narrows a scan, or Pinot has none for raw values of the new type. */
  static @Nullable ConvertedRangeIndex overValues(
      RangeIndexReader<?> stored, ValueConversion conversion) {
    if (!stored.isExact() || !conversion.givesDoubles()) {
      return null;
    }
    TypeChange change = conversion.change();
    DataType type = conversion.from();
    long first = type == DataType.INT ? Integer.MIN_VALUE : Long.MIN_VALUE;
    long last = type == DataType.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
    Number marker = (Number) conversion.marker();
    return new ConvertedRangeIndex(
        stored,
        type,
        type == DataType.FLOAT ? rankOf(Float.NEGATIVE_INFINITY) : first,
        type == DataType.FLOAT ? rankOf(Float.POSITIVE_INFINITY) : last,
        rank -> Objects.requireNonNull(change.convert(storedAt(rank, type))),
        marker == null ? 0 : rankOf(marker),
        marker == null ? null : conversion.missing());
  }

  private static long rankOf(Number value) {
    if (!(value instanceof Float)) {
      return value.longValue();
    }
    int bits = Float.floatToIntBits(value.floatValue());
    return bits < 0 ? -(bits & Integer.MAX_VALUE) : bits;
  }

  private static float floatAt(long rank) {
    return Math.copySign(Float.intBitsToFloat((int) Math.abs(rank)), (float) rank);
  }

  private static Object storedAt(long rank, DataType type) {
    if (type == DataType.FLOAT) {
      return floatAt(rank);
    }
    return type == DataType.INT ? (Object) (int) rank : (Object) rank;
  }

  private ImmutableRoaringBitmap rows(Object min, Object max) {
    Ranks ranks = new Ranks(min, max);
    ImmutableRoaringBitmap rows =
        ranks.isEmpty ? new MutableRoaringBitmap() : storedRows(ranks.low, ranks.high);
    if (ranks.missingRows == 0) {
      return rows;
    }
    // The missing rows are either all in or all out, so this adds or removes them.
    return ImmutableRoaringBitmap.xor(rows, storedRows(missingRank, missingRank));
  }

  private int count(Object min, Object max) {
    Ranks ranks = new Ranks(min, max);
    int count = ranks.isEmpty ? 0 : storedCount(ranks.low, ranks.high);
    return ranks.missingRows == 0
        ? count
        : count + ranks.missingRows * storedCount(missingRank, missingRank);
  }

  private ImmutableRoaringBitmap storedRows(long low, long high) {
    Object rows;
    if (storedType == DataType.FLOAT) {
      rows = stored.getMatchingDocIds(floatAt(low), floatAt(high));
    } else if (storedType == DataType.INT) {
      rows = stored.getMatchingDocIds((int) low, (int) high);
    } else {
      rows = stored.getMatchingDocIds(low, high);
    }
    return rows == null ? new MutableRoaringBitmap() : (ImmutableRoaringBitmap) rows;
  }

  private int storedCount(long low, long high) {
    if (storedType == DataType.FLOAT) {
      return stored.getNumMatchingDocs(floatAt(low), floatAt(high));
    }
    return storedType == DataType.INT
        ? stored.getNumMatchingDocs((int) low, (int) high)
        : stored.getNumMatchingDocs(low, high);
  }

  /** The ranks whose values lie from {@code min} to {@code max}, both included. */
  private final class Ranks {
    final long low;
    final long high;
    final boolean isEmpty;

    /** 1 if the missing rows must be added to those ranks, and -1 if taken away. */
    final int missingRows;

    Ranks(Object min, Object max) {
      LongPredicate reachesMin = rank -> Values.compare(valueAt.apply(rank), min) >= 0;
      LongPredicate passesMax = rank -> Values.compare(valueAt.apply(rank), max) > 0;
      low = firstThat(reachesMin);
      high = passesMax.test(lastRank) ? firstThat(passesMax) - 1 : lastRank;
      isEmpty = !reachesMin.test(low) || passesMax.test(low);
      boolean covered = !isEmpty && low <= missingRank && missingRank <= high;
      missingRows =
          missing == null
              ? 0
              : Boolean.compare(
                  Values.compare(missing, min) >= 0 && Values.compare(missing, max) <= 0, covered);
    }

    /** The first rank that passes the test, or the last if none does. */
    private long firstThat(LongPredicate test) {
      long from = firstRank;
      long to = lastRank;
      while (from < to) {
        long middle = from + ((to - from) >>> 1);
        if (test.test(middle)) {
          to = middle;
        } else {
          from = middle + 1;
        }
      }
      return from;
    }
  }

  @Override
  public int getNumMatchingDocs(int min, int max) {
    return count(min, max);
  }

  @Override
  public int getNumMatchingDocs(int value) {
    return count(value, value);
  }

  @Override
  public int getNumMatchingDocs(long min, long max) {
    return count(min, max);
  }

  @Override
  public int getNumMatchingDocs(long value) {
    return count(value, value);
  }

  @Override
  public int getNumMatchingDocs(float min, float max) {
    return count(min, max);
  }

  @Override
  public int getNumMatchingDocs(double min, double max) {
    return count(min, max);
  }

  @Override
  public int getNumMatchingDocs(double value) {
    return count(value, value);
  }

  @Override
  public ImmutableRoaringBitmap getMatchingDocIds(int min, int max) {
    return rows(min, max);
  }

  @Override
  public ImmutableRoaringBitmap getMatchingDocIds(int value) {
    return rows(value, value);
  }

  @Override
  public ImmutableRoaringBitmap getMatchingDocIds(long min, long max) {
    return rows(min, max);
  }

  @Override
  public ImmutableRoaringBitmap getMatchingDocIds(long value) {
    return rows(value, value);
  }

  @Override
  public ImmutableRoaringBitmap getMatchingDocIds(float min, float max) {
    return rows(min, max);
  }

  @Override
  public ImmutableRoaringBitmap getMatchingDocIds(double min, double max) {
    return rows(min, max);
  }

  @Override
  public ImmutableRoaringBitmap getMatchingDocIds(double value) {
    return rows(value, value);
  }

  @Override
  public void close() {}
}
