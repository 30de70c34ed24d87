package io.pinotext.mc2pinot.storage;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A key or token. Its text hides it, so a record that holds one is safe to print. */
public record Secret(String value) implements Serializable {
  private static final String HIDDEN = "<hidden>";

  public static @Nullable Secret ofNullable(@Nullable String value) {
    return value == null ? null : new Secret(value);
  }

  /** Takes secrets out of a service's message, which may echo the request that it refused. */
  public static String hide(String text, @Nullable Secret... secrets) {
    String safe = text;
    for (Secret secret : secrets) {
      if (secret != null) {
        safe = safe.replace(secret.value, HIDDEN);
      }
    }
    return safe;
  }

  @Override
  public String toString() {
    return HIDDEN;
  }
}
