package io.pinotext.mc2pinot.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.stream.Stream;

/** Short text that is equal for equal things, by which a later run knows an earlier one's work. */
public final class Fingerprint {
  private Fingerprint() {}

  public static String of(Stream<String> parts) {
    Hasher hasher = Hashing.murmur3_128().newHasher();
    parts.forEach(part -> hasher.putString(part, UTF_8).putByte((byte) 0));
    return hasher.hash().toString();
  }
}
