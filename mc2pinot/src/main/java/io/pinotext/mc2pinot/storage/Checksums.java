package io.pinotext.mc2pinot.storage;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.io.ByteSource;
import java.io.IOException;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Guards transfers against damage on the way. */
final class Checksums {
  private Checksums() {}

  /** The value of a {@code Content-MD5} header. */
  @SuppressWarnings("deprecation") // The stores' protocols choose the function.
  static String contentMd5(ByteSource content) throws IOException {
    HashCode md5 = content.hash(Hashing.md5());
    return Base64.getEncoder().encodeToString(md5.asBytes());
  }

  /** Compares what was received with the store's checksum, if the store has one. */
  static void verify(String function, @Nullable Object stored, Object received) throws IOException {
    if (stored != null && !stored.equals(received)) {
      throw new IOException("the bytes received do not have the store's " + function + " checksum");
    }
  }
}
