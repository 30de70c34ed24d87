package io.pinotext.mc2pinot.controller;

import java.util.Set;

/** Brokers hide {@code from} once the entry is completed, and {@code to} in any other state. */
public record LineageEntry(String id, Set<String> from, Set<String> to, State state) {
  /** As Pinot names them. */
  public enum State {
    IN_PROGRESS,
    COMPLETED,
    REVERTED
  }

  public boolean isInProgress() {
    return state == State.IN_PROGRESS;
  }

  public boolean isReverted() {
    return state == State.REVERTED;
  }
}
