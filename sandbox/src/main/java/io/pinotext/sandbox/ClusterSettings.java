package io.pinotext.sandbox;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** What a caller has asked of the whole sandbox. {@link SandboxBuilder} describes each. */
record ClusterSettings(
    @Nullable Path pinotHome,
    boolean relocated,
    boolean optimizingCompiler,
    boolean kafka,
    @Nullable String deepStore,
    @Nullable Login login,
    boolean tls) {

  record Login(String user, String password) {
    String header() {
      byte[] pair = (user + ":" + password).getBytes(StandardCharsets.UTF_8);
      return "Basic " + Base64.getEncoder().encodeToString(pair);
    }
  }
}
