package io.pinotext.segment.resolution;

import io.pinotext.spi.widening.TypeChange;
import io.pinotext.spi.widening.Widening;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.math.BigDecimal;
import java.util.Arrays;
import org.apache.pinot.segment.spi.index.reader.Dictionary;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/** A stored dictionary in the table's type. It follows a consuming segment's as that grows. */
final class ConvertedDictionary implements Dictionary {
  /** The most entries for which a table is kept from query to query: 1 MB of doubles. */
  static final int MAX_TABLE = 1 << 17;

  private static final String UNBOUNDED = "*";

  private final Dictionary stored;
  private final ValueConversion conversion;
  private final TypeChange change;
  private final DataType type;
  private final boolean hasMissing;
  private final DictionaryIds ids;
  private final boolean sorted;
  private volatile double @Nullable [] doubles;

  private ConvertedDictionary(
      Dictionary stored, ValueConversion conversion, boolean hasMissing, DictionaryIds ids) {
    this.stored = stored;
    this.conversion = conversion;
    this.change = conversion.change();
    this.type = change.declared().getDataType().getStoredType();
    this.hasMissing = hasMissing;
    this.ids = ids;
    boolean numberToText = type == DataType.STRING && conversion.from() != DataType.STRING;
    this.sorted = stored.isSorted() && !numberToText;
  }

  /** Takes {@code missingRows} when the conversion has no marker to tell them by. */
  static ConvertedDictionary of(
      Dictionary stored, ValueConversion conversion, @Nullable ImmutableRoaringBitmap missingRows) {
    ConvertedDictionary plain =
        new ConvertedDictionary(stored, conversion, false, DictionaryIds.SAME);
    int from =
        conversion.marker() == null && missingRows == null
            ? -1
            : lookUp(stored, conversion.change().stored().getDefaultNullValue());
    if (from < 0) {
      return plain;
    }
    int into = plain.storedIdOf(conversion.missing());
    DictionaryIds ids;
    if (into >= 0) {
      ids = DictionaryIds.merging(from, into, missingRows);
    } else {
      ids =
          DictionaryIds.inserting(
              from, plain.sorted ? plain.placeOfMissing(from) : from, missingRows);
    }
    return new ConvertedDictionary(stored, conversion, true, ids);
  }

  /** The first stored entry that sorts after the new default. */
  private int placeOfMissing(int from) {
    if (conversion.marker() == null) {
      return -(search(conversion.missing(), 0, length()) + 1);
    }
    // The marker's entry already reads as the new default, so it is out of order.
    int before = -(search(conversion.missing(), 0, from) + 1);
    return before < from ? before : -(search(conversion.missing(), from + 1, length()) + 1);
  }

  /** The id of a value of the dictionary's own type, or a negative number. */
  static int lookUp(Dictionary dictionary, Object value) {
    return value instanceof BigDecimal
        ? dictionary.indexOf((BigDecimal) value)
        : dictionary.indexOf(Values.asString(value));
  }

  DictionaryIds ids() {
    return ids;
  }

  /** The stored id of a value that is present, or a negative number. */
  private int storedIdOf(Object value) {
    Object storedValue = change.storedFormOf(value);
    if (storedValue == null) {
      return NULL_VALUE_INDEX;
    }
    int id =
        change.widening() == Widening.LONG_TO_DOUBLE && stored.isSorted()
            ? idRoundingTo((Long) storedValue)
            : lookUp(stored, storedValue);
    return id >= 0 && stored.get(id).equals(conversion.marker()) ? NULL_VALUE_INDEX : id;
  }

  /**
   * The stored LONG that is the same DOUBLE as this one, which can only be itself or next to it.
   */
  private int idRoundingTo(long value) {
    int place = stored.insertionIndexOf(Long.toString(value));
    int next = place >= 0 ? place : -(place + 1);
    for (int id = Math.max(0, next - 1); id <= next && id < stored.length(); id++) {
      if (stored.getDoubleValue(id) == (double) value) {
        return id;
      }
    }
    return NULL_VALUE_INDEX;
  }

  private int idOf(Object value) {
    if (hasMissing && Values.same(value, conversion.missing())) {
      return ids.idOfMissing();
    }
    int id = storedIdOf(value);
    if (id < 0) {
      return NULL_VALUE_INDEX;
    }
    return hasMissing ? ids.ofPresent(id) : id;
  }

  /** As {@link java.util.Arrays#binarySearch}, from {@code start} up to {@code end}. */
  private int search(Object value, int start, int end) {
    int low = start;
    int high = end - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int order = Values.compare(get(middle), value);
      if (order == 0) {
        return middle;
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return -(low + 1);
  }

  @Override
  public boolean isSorted() {
    return sorted;
  }

  @Override
  public DataType getValueType() {
    return type;
  }

  @Override
  public int length() {
    return ids.length(stored.length());
  }

  @Override
  public int indexOf(String literal) {
    return idOf(Values.parse(literal, type));
  }

  @Override
  public int indexOf(int value) {
    return idOf(value);
  }

  @Override
  public int indexOf(long value) {
    return idOf(value);
  }

  @Override
  public int indexOf(float value) {
    return idOf(value + 0.0f);
  }

  @Override
  public int indexOf(double value) {
    return idOf(value + 0.0);
  }

  @Override
  public int indexOf(BigDecimal value) {
    return idOf(value);
  }

  @Override
  public int insertionIndexOf(String literal) {
    if (!sorted) {
      throw new UnsupportedOperationException("The dictionary is not sorted");
    }
    return search(Values.parse(literal, type), 0, length());
  }

  @Override
  public IntSet getDictIdsInRange(
      String lower, String upper, boolean includeLower, boolean includeUpper) {
    Object low = lower.equals(UNBOUNDED) ? null : Values.parse(lower, type);
    Object high = upper.equals(UNBOUNDED) ? null : Values.parse(upper, type);
    IntSet matches = new IntOpenHashSet();
    for (int id = 0, length = length(); id < length; id++) {
      Object value = get(id);
      if ((low == null || Values.compare(value, low) >= (includeLower ? 0 : 1))
          && (high == null || Values.compare(value, high) < (includeUpper ? 1 : 0))) {
        matches.add(id);
      }
    }
    return matches;
  }

  @Override
  public int compare(int left, int right) {
    return sorted ? Integer.compare(left, right) : Values.compare(get(left), get(right));
  }

  @Override
  public Comparable<?> getMinVal() {
    return (Comparable<?>) (sorted ? get(0) : extreme(-1));
  }

  @Override
  public Comparable<?> getMaxVal() {
    return (Comparable<?>) (sorted ? get(length() - 1) : extreme(1));
  }

  private Object extreme(int direction) {
    Object extreme = get(0);
    for (int id = 1, length = length(); id < length; id++) {
      Object value = get(id);
      if (Integer.signum(Values.compare(value, extreme)) == direction) {
        extreme = value;
      }
    }
    return extreme;
  }

  @Override
  public Object getSortedValues() {
    throw new UnsupportedOperationException("Only a commit sorts values, and it sees stored ones");
  }

  @Override
  public Object get(int id) {
    return ids.isSplitOff(id)
        ? conversion.missing()
        : conversion.convert(stored.get(ids.toStored(id)));
  }

  @Override
  public int getIntValue(int id) {
    return Values.asInt(get(id));
  }

  @Override
  public long getLongValue(int id) {
    return conversion.givesLongs() && !ids.isSplitOff(id)
        ? conversion.longOf(stored.getLongValue(ids.toStored(id)))
        : Values.asLong(get(id));
  }

  @Override
  public float getFloatValue(int id) {
    return Values.asFloat(get(id));
  }

  @Override
  public double getDoubleValue(int id) {
    if (!conversion.givesDoubles() || ids.isSplitOff(id)) {
      return Values.asDouble(get(id));
    }
    return conversion.from() == DataType.FLOAT
        ? conversion.doubleOf(stored.getFloatValue(ids.toStored(id)))
        : conversion.doubleOf(stored.getLongValue(ids.toStored(id)));
  }

  @Override
  public BigDecimal getBigDecimalValue(int id) {
    return Values.asBigDecimal(get(id));
  }

  @Override
  public String getStringValue(int id) {
    return Values.asString(get(id));
  }

  @Override
  public byte[] getBytesValue(int id) {
    return Values.asBytes(get(id));
  }

  @Override
  public void readLongValues(int[] dictIds, int length, long[] values) {
    if (conversion.givesLongs() && ids.areSame()) {
      stored.readLongValues(dictIds, length, values);
      conversion.convertLongs(values, length);
    } else {
      for (int i = 0; i < length; i++) {
        values[i] = getLongValue(dictIds[i]);
      }
    }
  }

  @Override
  public void readDoubleValues(int[] dictIds, int length, double[] values) {
    double[] table = doubles(length);
    if (table != null) {
      for (int i = 0; i < length; i++) {
        values[i] = table[dictIds[i]];
      }
    } else if (conversion.givesDoublesInBulk() && ids.areSame()) {
      stored.readDoubleValues(dictIds, length, values);
      conversion.convertDoubles(values, length);
    } else {
      for (int i = 0; i < length; i++) {
        values[i] = getDoubleValue(dictIds[i]);
      }
    }
  }

  /**
   * The entries of an immutable dictionary, where they cost more to work out than to read. The
   * table is built for a read long enough to promise a scan.
   */
  private double @Nullable [] doubles(int readLength) {
    boolean cheap =
        conversion.from() != DataType.FLOAT && conversion.givesDoublesInBulk() && ids.areSame();
    if (cheap || !conversion.givesDoubles() || !sorted) {
      return null;
    }
    double[] table = doubles;
    int length = length();
    if (table == null && length <= MAX_TABLE && readLength >= length / 64) {
      table = new double[length];
      Arrays.setAll(table, this::getDoubleValue);
      doubles = table;
    }
    return table;
  }

  @Override
  public void close() {}
}
