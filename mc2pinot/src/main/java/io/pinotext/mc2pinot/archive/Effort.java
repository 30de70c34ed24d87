package io.pinotext.mc2pinot.archive;

import java.util.zip.Deflater;

/** How hard to compress a stretch of bytes. */
enum Effort {
  /** For bytes that look random. */
  STORE(Deflater.NO_COMPRESSION, Deflater.DEFAULT_STRATEGY),
  /** For bytes that are uneven but do not repeat. */
  RECODE(Deflater.BEST_SPEED, Deflater.HUFFMAN_ONLY),
  SEARCH(Deflater.BEST_SPEED, Deflater.DEFAULT_STRATEGY),
  /** For bytes that are mostly repeats, where a longer search is cheap and gains much. */
  SEARCH_FURTHER(4, Deflater.DEFAULT_STRATEGY);

  private final int level;
  private final int strategy;

  Effort(int level, int strategy) {
    this.level = level;
    this.strategy = strategy;
  }

  Deflater newDeflater() {
    Deflater deflater = new Deflater(level, true);
    deflater.setStrategy(strategy);
    // A strategy takes hold in the next call, which would first use the old one on any input.
    deflater.deflate(new byte[16]);
    return deflater;
  }
}
