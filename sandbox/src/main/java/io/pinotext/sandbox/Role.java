package io.pinotext.sandbox;

import java.util.List;
import java.util.Locale;

/** The Pinot processes of a sandbox. */
public enum Role {
  CONTROLLER,
  BROKER,
  SERVER_1,
  SERVER_2;

  public static final List<Role> SERVERS = List.of(SERVER_1, SERVER_2);

  /** A server tenant that holds this server alone. Both servers are in DefaultTenant too. */
  public String tenant() {
    if (!SERVERS.contains(this)) {
      throw new IllegalArgumentException(this + " is not a server");
    }
    return label();
  }

  /** The name of the role's folder and log. */
  String label() {
    return name().toLowerCase(Locale.ROOT).replace("_", "");
  }
}
