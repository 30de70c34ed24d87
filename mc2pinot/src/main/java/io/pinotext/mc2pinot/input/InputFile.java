package io.pinotext.mc2pinot.input;

import java.io.Serializable;
import java.net.URI;
import java.nio.file.Path;

/** One file of rows, with its size in bytes. */
public record InputFile(URI uri, long size) implements Serializable {
  public boolean isLocal() {
    return "file".equals(uri.getScheme());
  }

  /** The name by which messages refer to the file. */
  @Override
  public String toString() {
    return isLocal() ? Path.of(uri).toString() : uri.toString();
  }
}
