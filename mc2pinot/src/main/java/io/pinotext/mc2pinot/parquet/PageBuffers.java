package io.pinotext.mc2pinot.parquet;

/** The memory for one leaf's current page. Each page takes the place of the one before. */
final class PageBuffers {
  private byte[] stored = new byte[0];
  private byte[] decompressed = new byte[0];

  byte[] forStored(int length) {
    stored = withRoom(stored, length);
    return stored;
  }

  byte[] forDecompressed(int length) {
    decompressed = withRoom(decompressed, length);
    return decompressed;
  }

  private static byte[] withRoom(byte[] buffer, int length) {
    int needed = Math.addExact(length, PageBytes.PADDING);
    return buffer.length >= needed ? buffer : new byte[Math.max(needed, needed + length / 32)];
  }
}
