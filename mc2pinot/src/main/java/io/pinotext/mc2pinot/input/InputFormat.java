package io.pinotext.mc2pinot.input;

/** How input files are encoded. File names play no part: gzipped JSON is known by its content. */
public enum InputFormat {
  PARQUET,
  JSON
}
