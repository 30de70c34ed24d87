package io.pinotext.mc2pinot.spark;

import java.io.Serializable;

/** One element of a scatter task's output: its blocks, and last its outcome. */
sealed interface Emitted extends Serializable {
  /** Rows. Their gather task is not known yet. */
  final class Rows implements Emitted {
    private static final long serialVersionUID = 1L;

    final Address address;
    final byte[] bytes;

    Rows(Address address, byte[] bytes) {
      this.address = address;
      this.bytes = bytes;
    }
  }

  /** The outcome, stored with the rows so that both are of the same attempt. */
  final class End<R extends Serializable> implements Emitted {
    private static final long serialVersionUID = 1L;

    final Sealed<Outcome<R>> outcome;

    End(Sealed<Outcome<R>> outcome) {
      this.outcome = outcome;
    }
  }
}
