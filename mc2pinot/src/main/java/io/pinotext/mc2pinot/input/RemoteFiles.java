package io.pinotext.mc2pinot.input;

import io.pinotext.mc2pinot.failure.BackfillException;
import java.io.Serializable;
import java.nio.file.Path;

/**
 * Reads input that is not on this machine; {@code file:} URIs never come here. Called from many
 * threads. An implementation retries by itself, and throws {@link BackfillException} when it gives
 * up.
 */
public interface RemoteFiles extends Serializable {
  /** Copies a whole file to {@code target} and verifies its checksum. */
  void download(InputFile file, Path target);

  /** Copies exactly {@code length} bytes of a file to {@code target}. */
  void download(InputFile file, long offset, long length, Path target);

  /** Reads exactly {@code length} bytes, such as a footer. */
  byte[] read(InputFile file, long offset, int length);
}
