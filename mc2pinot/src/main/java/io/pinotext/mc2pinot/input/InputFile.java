package io.pinotext.mc2pinot.input;

import java.io.Serializable;
import java.net.URI;
import java.nio.file.Path;

/** One file of rows, with its size in bytes. */
public record InputFile(URI uri, long size) implements Serializable {
  /** The name by which messages refer to the file. */
  @Override
  public String toString() {
    return "file".equals(uri.getScheme()) ? Path.of(uri).toString() : uri.toString();
  }
}
