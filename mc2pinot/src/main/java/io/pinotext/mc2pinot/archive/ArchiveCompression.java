package io.pinotext.mc2pinot.archive;

/** How a segment archive is compressed. Pinot tells by content, so both are named .tar.gz. */
public enum ArchiveCompression {
  GZIP,
  ZSTD
}
