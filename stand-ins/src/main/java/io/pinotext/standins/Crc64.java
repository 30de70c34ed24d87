package io.pinotext.standins;

import java.util.stream.LongStream;
import java.util.zip.Checksum;

/** CRC-64/XZ, which OSS calls ECMA. It is not taken from the SDK, so that it can check the SDK. */
final class Crc64 implements Checksum {
  private static final long POLYNOMIAL = 0xC96C5795D7870F42L;
  private static final long[] TABLE = LongStream.range(0, 256).map(Crc64::ofByte).toArray();

  private long state = -1;

  private static long ofByte(long value) {
    long crc = value;
    for (int bit = 0; bit < 8; bit++) {
      crc = (crc >>> 1) ^ (-(crc & 1) & POLYNOMIAL);
    }
    return crc;
  }

  @Override
  public void update(int value) {
    state = TABLE[(int) (state ^ value) & 0xFF] ^ (state >>> 8);
  }

  @Override
  public void update(byte[] bytes, int offset, int length) {
    for (int i = offset; i < offset + length; i++) {
      update(bytes[i]);
    }
  }

  @Override
  public long getValue() {
    return ~state;
  }

  @Override
  public void reset() {
    state = -1;
  }
}
