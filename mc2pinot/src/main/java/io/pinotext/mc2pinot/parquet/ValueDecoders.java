package io.pinotext.mc2pinot.parquet;

import io.pinotext.mc2pinot.columns.Numbers;
import io.pinotext.mc2pinot.columns.Texts;
import io.pinotext.mc2pinot.columns.Values;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** The value encodings of Parquet. */
final class ValueDecoders {
  private ValueDecoders() {}

  /** An empty list that holds the leaf's values. */
  static Values newValues(SchemaElement leaf, int capacity, int byteCapacity) {
    return switch (leaf.getType()) {
      case BOOLEAN, INT32, INT64, FLOAT, DOUBLE -> new Numbers(capacity);
      case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> new Texts(capacity, byteCapacity);
    };
  }

  /**
   * @param most the number of values that the page can hold
   */
  static ValueDecoder of(Encoding encoding, SchemaElement leaf, PageBytes in, int most)
      throws IOException {
    return switch (encoding) {
      case PLAIN -> plain(leaf, in);
      case RLE -> booleanRuns(in);
      case BYTE_STREAM_SPLIT -> plain(leaf, joinStreams(in, width(leaf)));
      case DELTA_BINARY_PACKED -> DeltaDecoders.integers(in, most, leaf.getType() == Type.INT32);
      case DELTA_LENGTH_BYTE_ARRAY -> DeltaDecoders.texts(in, most, false);
      case DELTA_BYTE_ARRAY -> DeltaDecoders.texts(in, most, true);
      default -> throw new IOException("values cannot be encoded as " + encoding);
    };
  }

  static ValueDecoder plain(SchemaElement leaf, PageBytes in) {
    return switch (leaf.getType()) {
      case BOOLEAN -> fromRuns(RunDecoder.ofBits(in));
      case INT32, FLOAT -> (target, count) -> readInts(in, (Numbers) target, count);
      case INT64, DOUBLE -> (target, count) -> readLongs(in, (Numbers) target, count);
      case BYTE_ARRAY -> (target, count) -> readTexts(in, (Texts) target, count, -1);
      case INT96, FIXED_LEN_BYTE_ARRAY ->
          (target, count) -> readTexts(in, (Texts) target, count, Math.max(0, width(leaf)));
    };
  }

  private static int width(SchemaElement leaf) {
    return switch (leaf.getType()) {
      case INT32, FLOAT -> 4;
      case INT64, DOUBLE -> 8;
      case INT96 -> 12;
      case FIXED_LEN_BYTE_ARRAY, BYTE_ARRAY, BOOLEAN -> leaf.getType_length();
    };
  }

  private static void readInts(PageBytes in, Numbers target, int count) {
    int start = in.take((long) count * Integer.BYTES);
    int at = target.size();
    long[] values = target.extend(count);
    for (int i = 0; i < count; i++) {
      values[at + i] = PageBytes.intAt(in.array(), start + i * Integer.BYTES);
    }
  }

  private static void readLongs(PageBytes in, Numbers target, int count) {
    int start = in.take((long) count * Long.BYTES);
    int at = target.size();
    ByteBuffer.wrap(in.array(), start, count * Long.BYTES)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asLongBuffer()
        .get(target.extend(count), at, count);
  }

  /** A negative width says that each value starts with its length. */
  private static void readTexts(PageBytes in, Texts target, int count, int width) {
    for (int i = 0; i < count; i++) {
      int length = width < 0 ? in.readInt() : width;
      target.add(in.array(), in.take(length), length);
    }
  }

  private static ValueDecoder booleanRuns(PageBytes in) {
    return fromRuns(new RunDecoder(in.split(in.readInt()), 1));
  }

  private static ValueDecoder fromRuns(RunDecoder runs) {
    return (target, count) -> {
      int[] bits = new int[count];
      runs.read(bits, 0, count);
      for (int bit : bits) {
        ((Numbers) target).add(Objects.checkIndex(bit, 2));
      }
    };
  }

  private static PageBytes joinStreams(PageBytes in, int width) throws IOException {
    int length = in.remaining();
    if (width <= 0 || length % width != 0) {
      throw new IOException("a page's byte streams differ in length");
    }
    int count = length / width;
    int start = in.take(length);
    byte[] joined = new byte[length + PageBytes.PADDING];
    for (int stream = 0; stream < width && count > 0; stream++) {
      for (int i = 0; i < count; i++) {
        joined[i * width + stream] = in.array()[start + stream * count + i];
      }
    }
    return new PageBytes(joined, 0, length);
  }
}
